import { useState } from "react";

const topLayer = (): Element | null => [...document.querySelectorAll("main, [role=dialog]")].at(-1) ?? null;

/** Where a menu or a hint is drawn: in the open dialog or else in the page's main part, where screen readers look. */
export function useLayer(startsOpen = false): { container: Element | null; onOpenChange(open: boolean): void } {
  const [container, setContainer] = useState<Element | null>(startsOpen ? topLayer : null);
  return {
    container,
    onOpenChange: (open) => open && setContainer(topLayer()),
  };
}
