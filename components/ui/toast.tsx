"use client";

import { CircleCheck, X } from "lucide-react";
import * as Radix from "radix-ui/toast";
import { createContext, type ReactNode, use, useCallback, useState } from "react";
import { useAction } from "@/components/data/use-action";
import type { ActionResult } from "@/lib/server/request";
import { Button } from "./button";
import { Problem } from "./notice";

const SHOWN_MS = 10_000;

type Undo = () => Promise<ActionResult<unknown>>;
type Show = (message: string, undo?: Undo) => void;
type Shown = { key: number; message: string; undo?: Undo };

const ToastContext = createContext<Show>(() => {});

/** Confirms what was done. `undo` is a server action; a failure belongs in the panel, not in a toast. */
export function useToast(): Show {
  return use(ToastContext);
}

function Toast({ message, undo, onClose }: Omit<Shown, "key"> & { onClose(): void }): ReactNode {
  const undoing = useAction((act: Undo) => act(), onClose);
  return (
    <Radix.Root
      type="background"
      open
      onOpenChange={(open) => !open && !undoing.pending && !undoing.error && onClose()}
      className="floating pointer-events-auto space-y-2 p-2"
    >
      <div className="flex items-center gap-2 pl-1.5">
        <CircleCheck className="text-good" />
        <Radix.Description className="min-w-0 flex-1">{message}</Radix.Description>
        {undo && (
          <Button pending={undoing.pending} onClick={() => undoing.run(undo)}>
            Undo
          </Button>
        )}
        <Button look="quiet" aria-label="Close the message" onClick={onClose}>
          <X />
        </Button>
      </div>
      <Problem error={undoing.error} />
    </Radix.Root>
  );
}

export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const [shown, setShown] = useState<Shown | null>(null);
  const show = useCallback<Show>((message, undo) => setShown({ key: performance.now(), message, undo }), []);
  return (
    <Radix.Provider duration={SHOWN_MS}>
      <ToastContext value={show}>{children}</ToastContext>
      {shown && (
        <Toast
          key={shown.key}
          message={shown.message}
          undo={shown.undo}
          onClose={() => setShown((latest) => (latest === shown ? null : latest))}
        />
      )}
      <Radix.Viewport className="pointer-events-none fixed right-4 bottom-20 lg:bottom-[calc(var(--action-bar,3.5rem)+1.5rem)] z-50 w-96 max-w-[calc(100%-2rem)] outline-none" />
    </Radix.Provider>
  );
}
