import { useEffect, useRef } from "react";
import { useShortcut } from "./shortcuts";

const rowLinks = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("main [data-row]")];

/**
 * Moves focus through the page's `data-row` links, which Enter then opens. When the focused row leaves the list, the
 * one that takes its place gets focus. It answers with a way to find the row that has focus.
 */
export function useRowKeys(noun: string, rowCount: number): () => Element | null {
  const last = useRef<number | null>(null);
  const focusedRow = (): Element | null => document.activeElement?.closest("li, tr") ?? null;

  function move(by: number): void {
    const links = rowLinks();
    const at = links.findIndex((link) => focusedRow()?.contains(link));
    last.current = at < 0 ? 0 : Math.min(Math.max(at + by, 0), links.length - 1);
    links[last.current]?.focus();
  }

  useShortcut("j, down", `Next ${noun}`, () => move(1), rowCount > 0);
  useShortcut("k, up", `Previous ${noun}`, () => move(-1), rowCount > 0);
  useShortcut("enter", `Open the ${noun}`, () => rowLinks()[last.current ?? -1]?.click(), rowCount > 0);
  useEffect(() => {
    if (last.current === null || document.activeElement !== document.body) return;
    rowLinks()[Math.min(last.current, rowCount - 1)]?.focus({ preventScroll: true });
  }, [rowCount]);
  return focusedRow;
}
