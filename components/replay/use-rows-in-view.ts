import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { type RefObject, useLayoutEffect, useState } from "react";

export const ROW_HEIGHT = 56;

/** Up to this many rows are all drawn, so that the browser's search finds them. */
const FEW_ROWS = 100;

/** The rows to draw, from and up to, of a table body that scrolls with the page. */
export function useRowsInView(body: RefObject<HTMLElement | null>, count: number): [number, number] {
  const [scrollMargin, setScrollMargin] = useState(0);
  const enabled = count > FEW_ROWS;
  // The cards above change height as results come in.
  useLayoutEffect(() => setScrollMargin(Math.round((body.current?.getBoundingClientRect().top ?? 0) + window.scrollY)));
  const items = useWindowVirtualizer({
    count,
    enabled,
    scrollMargin,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    useFlushSync: false,
  }).getVirtualItems();
  return enabled ? [items[0]?.index ?? 0, (items.at(-1)?.index ?? -1) + 1] : [0, count];
}
