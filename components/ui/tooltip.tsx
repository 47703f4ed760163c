"use client";

import * as Radix from "radix-ui/tooltip";
import type { ReactElement, ReactNode } from "react";
import { Kbd } from "./kbd";
import { useLayer } from "./use-layer";

/** Shown on hover and on focus. `keys` is the shortcut that does the same. */
export function Tooltip({
  label,
  keys,
  children,
}: {
  label: ReactNode;
  keys?: string;
  children: ReactElement;
}): ReactNode {
  const { container, onOpenChange } = useLayer();
  return (
    <Radix.Root onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      <Radix.Portal container={container}>
        <Radix.Content
          sideOffset={6}
          collisionPadding={8}
          className="floating flex max-w-sm items-center gap-2 px-2 py-1"
        >
          {label}
          {keys && <Kbd>{keys}</Kbd>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
