import { useState } from "react";

/** Where a menu or a hint is drawn: in the open dialog or else in the page's main part, where screen readers look. */
export function useLayer(): { container: Element | null; onOpenChange(open: boolean): void } {
  const [container, setContainer] = useState<Element | null>(null);
  return {
    container,
    onOpenChange: (open) => open && setContainer([...document.querySelectorAll("main, [role=dialog]")].at(-1) ?? null),
  };
}
