import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Labelled } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";

type Props = {
  submit: string;
  look?: "primary" | "danger";
  sending: { pending: boolean; error: string | null };
  onSubmit(values: Record<string, string>): void;
  children: ReactNode;
};

/** Reads its fields when it is sent, so that what a password manager filled in before the page woke up counts. */
export function Form({ submit, look = "primary", sending, onSubmit, children }: Props): ReactNode {
  // A form sent before its script has loaded would put the password in the address.
  const [isAwake, setAwake] = useState(false);
  useEffect(() => setAwake(true), []);
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
      }}
    >
      {children}
      <Problem error={sending.error} />
      <Button type="submit" look={look} pending={sending.pending} disabled={!isAwake}>
        {submit}
      </Button>
    </form>
  );
}

export function Input({
  label,
  hint,
  ...input
}: ComponentProps<"input"> & { label: string; hint?: string }): ReactNode {
  return (
    <Labelled label={label} hint={hint}>
      {(control) => <input {...control} required autoComplete="off" spellCheck={false} {...input} />}
    </Labelled>
  );
}
