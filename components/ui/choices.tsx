import type { ReactNode } from "react";

type Props<Value> = { label: string; options: [Value, string][]; value: Value; onChange(value: Value): void };

export function Choices<Value>({ label, options, value, onChange }: Props<Value>): ReactNode {
  return (
    <fieldset aria-label={label} className="flex w-fit flex-wrap gap-0.5 rounded-lg border bg-panel p-0.5">
      {options.map(([option, text]) => (
        <button
          key={text}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className="h-6.5 rounded-md px-2.5 text-[13px] text-muted hover:text-ink aria-pressed:bg-line aria-pressed:text-ink"
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
