import type { ReactNode } from "react";

type Props = {
  title: string;
  aside?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
};

/** A row of a list to choose from. */
export function Tick({ title, aside, checked, disabled, onChange }: Props): ReactNode {
  return (
    <label className="flex items-center gap-3 px-4 py-2.5 has-enabled:cursor-pointer has-enabled:hover:bg-raised has-disabled:text-muted">
      <input
        type="checkbox"
        className="size-4 shrink-0 accent-accent"
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span className="min-w-0 flex-1">{title}</span>
      <span className="flex shrink-0 items-center gap-2 text-[13px] text-muted">{aside}</span>
    </label>
  );
}
