"use client";

import * as Radix from "radix-ui/tabs";
import type { ReactNode } from "react";
import { TAB, TAB_LIST } from "./link-tabs";

type Props<Value> = {
  label: string;
  options: [Value, string][];
  value: Value;
  onChange(value: Value): void;
  /** The chosen tab's content. */
  children: ReactNode;
};

export function Tabs<Value extends string>({ label, options, value, onChange, children }: Props<Value>): ReactNode {
  return (
    <Radix.Root value={value} onValueChange={(chosen) => onChange(chosen as Value)} className="min-w-0 space-y-3">
      <Radix.List aria-label={label} className={TAB_LIST}>
        {options.map(([option, text]) => (
          <Radix.Trigger key={option} value={option} className={TAB}>
            {text}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content value={value}>{children}</Radix.Content>
    </Radix.Root>
  );
}
