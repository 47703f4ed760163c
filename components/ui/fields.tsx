import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { Button } from "./button";

type Labels = { label: string; hint: string };

/** Draws a control, given what ties it to its label and hint. */
type ControlOf = (control: { id: string; "aria-describedby": string; className: string }) => ReactNode;

export function Row({
  label,
  hint,
  children,
}: Labels & {
  children: ControlOf;
}): ReactNode {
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
        {children({ id, "aria-describedby": `${id}-hint`, className: "field" })}
      </div>
    </div>
  );
}

export function Field({ label, hint, children, ...input }: ComponentProps<"input"> & Labels): ReactNode {
  return (
    <Row label={label} hint={hint}>
      {(control) => (
        <>
          <input {...control} autoComplete="off" spellCheck={false} {...input} />
          {children}
        </>
      )}
    </Row>
  );
}

/** The text of a form's fields, and the props that tie a control to one. */
export function useFields<Name extends string>(
  initial: Record<Name, string>,
): {
  values: Record<Name, string>;
  set(changes: Partial<Record<Name, string>>): void;
  bind(name: Name): { value: string; onChange(event: { target: { value: string } }): void };
} {
  const [values, setValues] = useState(initial);
  const set = (changes: object): void => setValues((before) => ({ ...before, ...changes }));
  return {
    values,
    set,
    bind: (name) => ({ value: values[name], onChange: ({ target }) => set({ [name]: target.value }) }),
  };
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

/** A label above its control, for dialogs and narrow forms. `Row` and `Field` set the two side by side. */
export function Labelled({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: ReactNode;
  children: ControlOf;
}): ReactNode {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": `${id}-hint`, className: "field" })}
      <p id={`${id}-hint`} className="text-[13px] text-muted empty:hidden">
        {hint}
      </p>
    </div>
  );
}
