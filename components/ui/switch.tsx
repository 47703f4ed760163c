"use client";

import * as Radix from "radix-ui/switch";
import { type ReactNode, useId } from "react";

type Props = {
  label: string;
  hint?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
};

export function Switch({ label, hint, checked, disabled, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="flex items-center justify-between gap-6">
      <div className="min-w-0">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        <div id={`${id}-hint`} className="text-[13px] text-muted">
          {hint}
        </div>
      </div>
      <Radix.Root
        id={id}
        aria-describedby={`${id}-hint`}
        checked={checked}
        disabled={disabled}
        onCheckedChange={onChange}
        className="h-5 w-9 shrink-0 rounded-full bg-muted/70 p-0.5 transition disabled:opacity-45 aria-checked:bg-accent"
      >
        <Radix.Thumb className="block size-4 rounded-full bg-panel transition data-[state=checked]:translate-x-4" />
      </Radix.Root>
    </div>
  );
}
