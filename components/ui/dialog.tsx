import clsx from "clsx";
import { X } from "lucide-react";
import { type KeyboardEventHandler, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./button";

const SHAPES = {
  small: "m-auto max-w-lg rounded-xl border",
  wide: "m-auto max-w-6xl rounded-xl border",
  side: "ml-auto h-dvh max-h-none max-w-3xl border-l",
};

type Props = {
  title: string;
  shape?: keyof typeof SHAPES;
  onClose(): void;
  onKeyDown?: KeyboardEventHandler;
  children: ReactNode;
};

/** Open while it is rendered. The browser traps focus in it, closes it on Esc and gives focus back. */
export function Dialog({ title, shape = "small", onClose, onKeyDown, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      closedby="any"
      aria-labelledby={titleId}
      onCancel={onClose}
      onKeyDown={onKeyDown}
      className={clsx("w-full bg-panel text-ink shadow-2xl backdrop:bg-page/70", SHAPES[shape])}
    >
      <header className="sticky top-0 z-10 flex items-center justify-between gap-4 border-b bg-panel py-2.5 pr-3 pl-5">
        <h2 id={titleId} className="min-w-0 text-[15px] font-semibold">
          {title}
        </h2>
        <Button look="quiet" aria-label="Close" onClick={onClose}>
          <X />
        </Button>
      </header>
      <div className="space-y-4 p-5">{children}</div>
    </dialog>
  );
}
