import { type ReactNode, useState } from "react";
import { useAddress } from "@/components/data/use-address";
import { Choices } from "@/components/ui/choices";
import type { Statistics } from "@/lib/features/stats/statistics";

const USUAL = "30";

const PRESETS: [string, string][] = [
  ["7", "7 days"],
  [USUAL, "30 days"],
  ["90", "90 days"],
  ["365", "1 year"],
];

function DateField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(date: string): void;
}): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      type="date"
      aria-label={label}
      className="field h-8 w-auto bg-panel py-0 text-[13px]"
      min="2000-01-01"
      max="2999-12-31"
      disabled={value === ""}
      value={typed ?? value}
      onBlur={() => setTyped(null)}
      onChange={({ target }) => {
        setTyped(target.value);
        // A year that is half typed is out of range.
        if (target.value && target.validity.valid) onChange(target.value);
      }}
    />
  );
}

/** Chosen dates take their time zone along, so that the link shows the same figures to everyone. */
export function DateRange({ period }: { period?: Statistics["period"] }): ReactNode {
  const address = useAddress();
  const preset = address.get("from") ? "" : (address.get("days") ?? USUAL);
  const choose = (change: { from: string } | { to: string }): void => address.set({ ...period, ...change, days: null });
  return (
    <>
      <Choices
        label="Dates"
        options={PRESETS}
        value={preset}
        onChange={(days) => address.set({ days: days === USUAL ? null : days, from: null, to: null, zone: null })}
      />
      <div className="flex items-center gap-2 text-muted">
        <DateField label="From" value={period?.from ?? ""} onChange={(from) => choose({ from })} />
        to
        <DateField label="To" value={period?.to ?? ""} onChange={(to) => choose({ to })} />
      </div>
    </>
  );
}
