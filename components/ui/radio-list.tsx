import { type ReactNode, useId } from "react";

type Props<Value> = {
  label: string;
  options: [value: Value, title: string, hint: ReactNode][];
  value: Value | null;
  disabled?: boolean;
  onChange(value: Value): void;
};

export function RadioList<Value>({ label, options, value, disabled, onChange }: Props<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset aria-label={label} disabled={disabled} className="space-y-2 disabled:opacity-60">
      {options.map(([option, title, hint]) => (
        <label key={title} className="flex cursor-pointer items-start gap-2.5">
          <input
            type="radio"
            name={name}
            className="mt-1 accent-accent"
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>
            {title}
            <span className="block text-[13px] text-muted">{hint}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
