"use client";

import { Check, type LucideIcon } from "lucide-react";
import * as Radix from "radix-ui/dropdown-menu";
import { Slottable } from "radix-ui/slot";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { useLayer } from "./use-layer";

const ITEM =
  "flex min-h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none data-disabled:cursor-not-allowed data-disabled:opacity-45 data-highlighted:bg-line";

type Props = { trigger: ReactElement; align?: "start" | "end"; defaultOpen?: boolean; children: ReactNode };

export function Menu({ trigger, align = "end", defaultOpen, children }: Props): ReactNode {
  const { container, onOpenChange } = useLayer(defaultOpen);
  return (
    <Radix.Root modal={false} defaultOpen={defaultOpen} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal container={container}>
        <Radix.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="floating max-h-(--radix-popper-available-height) max-w-xs min-w-44 overflow-y-auto p-1 outline-none"
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function MenuItem({
  icon: Icon,
  children,
  ...props
}: ComponentProps<typeof Radix.Item> & { icon?: LucideIcon }): ReactNode {
  return (
    <Radix.Item className={ITEM} {...props}>
      {Icon && <Icon className="text-muted" />}
      <Slottable>{children}</Slottable>
    </Radix.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className="caption px-2 py-1.5">{children}</Radix.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}

type ChoicesProps = { label: string; options: [string, string][]; value: string; onChange(value: string): void };

export function MenuChoices({ label, options, value, onChange }: ChoicesProps): ReactNode {
  return (
    <Radix.RadioGroup aria-label={label} value={value} onValueChange={onChange}>
      <MenuLabel>{label}</MenuLabel>
      {options.map(([option, text]) => (
        <Radix.RadioItem key={option} value={option} className={ITEM}>
          <span className="truncate">{text}</span>
          <Radix.ItemIndicator className="ml-auto">
            <Check />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}
