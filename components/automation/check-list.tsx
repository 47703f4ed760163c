import type { ReactNode } from "react";

type Props<Value extends string> = {
  label: string;
  titles: Record<Value, string>;
  checked: Value[];
  onChange(checked: Value[]): void;
};

export function CheckList<Value extends string>({ label, titles, checked, onChange }: Props<Value>): ReactNode {
  const values = Object.keys(titles) as Value[];
  return (
    <fieldset aria-label={label} className="flex flex-wrap gap-x-5 gap-y-2">
      {values.map((value) => (
        <label key={value} className="flex cursor-pointer items-center gap-2">
          <input
            type="checkbox"
            className="accent-accent"
            checked={checked.includes(value)}
            onChange={({ target }) =>
              onChange(values.filter((each) => (each === value ? target.checked : checked.includes(each))))
            }
          />
          {titles[value]}
        </label>
      ))}
    </fieldset>
  );
}
