"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import * as Radix from "radix-ui/dialog";
import { type KeyboardEventHandler, type ReactNode, useRef, useState } from "react";
import { Button } from "./button";

const CENTRED = "inset-0 m-auto h-fit max-h-[calc(100dvh-2rem)] w-[calc(100%-2rem)] rounded-xl border";

const SHAPES = {
  small: `${CENTRED} max-w-lg motion-safe:animate-appear`,
  wide: `${CENTRED} max-w-6xl motion-safe:animate-appear`,
  side: "inset-y-0 right-0 w-full max-w-3xl border-l motion-safe:animate-slide",
};

type Props = {
  title: string;
  shape?: keyof typeof SHAPES;
  onClose(): void;
  onKeyDown?: KeyboardEventHandler;
  children: ReactNode;
};

/** Open while it is rendered. Focus starts on its first field, stays inside, and goes back to where it was. */
export function Dialog({ title, shape = "small", onClose, onKeyDown, children }: Props): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  // Radix gives focus back only to a trigger of its own, and these dialogs also open from keys and addresses.
  const [opener] = useState(() => globalThis.document?.activeElement);

  function focusInside(event: Event): void {
    const field =
      shape === "small" && content.current?.querySelector<HTMLElement>(":is(input, textarea, select):enabled");
    if (!field) return;
    event.preventDefault();
    field.focus();
  }

  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Radix.Content
          ref={content}
          aria-describedby={undefined}
          onKeyDown={onKeyDown}
          onOpenAutoFocus={focusInside}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={clsx("fixed z-40 overflow-y-auto bg-panel shadow-2xl shadow-scrim/50 outline-none", SHAPES[shape])}
        >
          <div className="sticky top-0 z-10 flex items-center justify-between gap-4 border-b bg-panel py-2.5 pr-3 pl-5">
            <Radix.Title className="min-w-0 text-[15px] font-semibold">{title}</Radix.Title>
            <Button look="quiet" aria-label="Close" onClick={onClose}>
              <X />
            </Button>
          </div>
          <div className="space-y-4 p-5">{children}</div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** A dialog's last row: Cancel, and then what it is there to do. */
export function DialogButtons({ onCancel, children }: { onCancel(): void; children: ReactNode }): ReactNode {
  return (
    <div className="sticky bottom-0 -mx-5 -mb-5 flex flex-wrap justify-end gap-2 bg-panel px-5 pt-2 pb-5">
      <Button onClick={onCancel}>Cancel</Button>
      {children}
    </div>
  );
}
