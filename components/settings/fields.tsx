import { type ComponentProps, type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";

export function Field({
  label,
  hint,
  children,
  ...input
}: ComponentProps<"input"> & { label: string; hint: string }): ReactNode {
  const id = useId();
  return (
    <div className="grid items-center gap-x-6 gap-y-2 p-4 sm:grid-cols-2">
      <div>
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        <p id={`${id}-hint`} className="text-[13px] text-muted">
          {hint}
        </p>
      </div>
      <div className="flex items-center gap-2">
        <input
          id={id}
          aria-describedby={`${id}-hint`}
          className="field"
          autoComplete="off"
          spellCheck={false}
          {...input}
        />
        {children}
      </div>
    </div>
  );
}

type KeyProps = { label: string; saved: boolean; value: string | null; onChange(value: string | null): void };

/** Null keeps the saved key, and empty text removes it. */
export function KeyField({ label, saved, value, onChange }: KeyProps): ReactNode {
  const keepsKey = saved && value === null;
  return (
    <Field
      label={label}
      hint="Stored encrypted, and never shown again."
      type="password"
      autoComplete="new-password"
      placeholder={keepsKey ? "A key is saved" : ""}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value || null)}
    >
      {keepsKey && <Button onClick={() => onChange("")}>Remove</Button>}
    </Field>
  );
}
