import type { CallersCopy } from "./callers-copy";

const LEFT_OUT_SHOWN = 50;

/** `moreLeftOut` counts what the list is too long for. */
export type ShownCopy = Pick<CallersCopy, "document" | "name" | "text" | "hash" | "leftOut"> & { moreLeftOut: number };

export function shownCopy({ document, name, text, hash, leftOut }: CallersCopy): ShownCopy {
  const moreLeftOut = Math.max(0, leftOut.length - LEFT_OUT_SHOWN);
  return { document, name, text, hash, leftOut: leftOut.slice(0, LEFT_OUT_SHOWN), moreLeftOut };
}
