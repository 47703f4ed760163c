import { type ReactNode, useState } from "react";
import { RadioList } from "@/components/ui/radio-list";

type Reason = "changed" | "corrected";

const REASONS: Record<"add" | "replace" | "remove", [Reason, string, string][]> = {
  add: [
    ["corrected", "These facts were already true", "Past calls are checked against them too."],
    ["changed", "These facts are new", "Earlier calls are not checked against them."],
  ],
  replace: [
    ["changed", "The facts changed", "Earlier calls keep the old version, so an old price stays right."],
    ["corrected", "The file had a mistake", "Calls that used the old version are checked again."],
  ],
  remove: [
    ["changed", "It no longer applies", "Earlier calls are still checked against it."],
    ["corrected", "It was added by mistake", "Calls that used this version are checked again without it."],
  ],
};

/** What a `datetime-local` field shows for this time. */
function localTime(iso: string): string {
  const at = new Date(iso);
  return new Date(Number(at) - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** Asks why a document changes, and since when. `since` is undefined until a reason is chosen, and null for a mistake. */
export function useReason(
  kind: keyof typeof REASONS,
  saved?: string | null,
): { since: string | null | undefined; fields: ReactNode } {
  const [chosen, setChosen] = useState<Reason | null>(saved === undefined ? null : saved ? "changed" : "corrected");
  const [time, setTime] = useState<string | null>(null);
  // Only the person knows why a document changed, and a wrong guess rewrites past verdicts.
  const reason = chosen ?? (kind === "add" ? "corrected" : null);
  const from = time === null ? (saved ?? "now") : time ? new Date(time).toISOString() : "now";
  const fields = (
    <>
      <RadioList label="Reason" options={REASONS[kind]} value={reason} onChange={setChosen} />
      {reason === "changed" && (
        <label className="block">
          <span className="caption">Since (empty means now, and a later day waits until then)</span>
          <input
            type="datetime-local"
            max="9999-12-31T23:59"
            className="field mt-1.5"
            value={time ?? (saved ? localTime(saved) : "")}
            onChange={({ target }) => setTime(target.value)}
          />
        </label>
      )}
    </>
  );
  return { since: reason ? { changed: from, corrected: null }[reason] : undefined, fields };
}
