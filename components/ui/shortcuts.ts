import { useHotkeys } from "react-hotkeys-hook";

const OFF_KEY = "regraft-shortcuts-off";

const TAKES_KEYS =
  "input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable], [role=dialog], [role=menu]";

export const shortcutsAreOn = (): boolean => localStorage.getItem(OFF_KEY) === null;

export function turnShortcuts(on: boolean): void {
  if (on) localStorage.removeItem(OFF_KEY);
  else localStorage.setItem(OFF_KEY, "yes");
}

function asleep({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || defaultPrevented || !shortcutsAreOn()) return true;
  if (document.querySelector("[role=dialog]")) return true;
  const within = (selector: string): boolean => target instanceof Element && target.closest(selector) !== null;
  return within(TAKES_KEYS) || (key === "Enter" && within("a, button, summary"));
}

/** `keys` is a list such as "j, down", matched by the character typed. `label` names it in the `?` help. */
export function useShortcut(keys: string, label: string, act: (event: KeyboardEvent) => void, enabled = true): void {
  useHotkeys(keys, act, {
    enabled,
    description: label,
    useKey: true,
    // Which characters need Shift differs between keyboards.
    ignoreModifiers: true,
    enableOnFormTags: true,
    ignoreEventWhen: asleep,
    preventDefault: true,
  });
}
