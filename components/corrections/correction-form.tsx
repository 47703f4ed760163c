import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export type FormProps = { pending: boolean; onCancel(): void };

export const focus = (element: HTMLElement | null): void => element?.focus();

export function Labelled({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child.
    <label className="min-w-0 flex-1 basis-56 space-y-1 text-[13px]">
      <span className="caption block">{label}</span>
      {children}
    </label>
  );
}

export function CorrectionForm(props: FormProps & { onSubmit(): void; children: ReactNode }): ReactNode {
  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
      <div className="flex gap-2">
        <Button type="submit" look="primary" pending={props.pending}>
          Save
        </Button>
        <Button onClick={props.onCancel}>Cancel</Button>
      </div>
    </form>
  );
}
