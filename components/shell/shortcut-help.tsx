import { type ReactNode, useState } from "react";
import { useHotkeysContext } from "react-hotkeys-hook";
import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { shortcutsAreOn, turnShortcuts } from "@/components/ui/shortcuts";
import { Switch } from "@/components/ui/switch";

/** Lists the shortcuts of the page that is open. */
export default function ShortcutHelp({ onClose }: { onClose(): void }): ReactNode {
  const { hotkeys } = useHotkeysContext();
  const [on, setOn] = useState(shortcutsAreOn);
  const labels = [...new Set(hotkeys.map(({ description }) => description))];
  const keysOf = (label?: string): string[] => [
    ...new Set(hotkeys.flatMap(({ description, hotkey }) => (description === label ? hotkey : []))),
  ];

  function turn(next: boolean): void {
    turnShortcuts(next);
    setOn(next);
  }

  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="space-y-2 border-b pb-4">
        {labels.map((label) => (
          <div key={label} className="flex items-center justify-between gap-4">
            <dt>{label}</dt>
            <dd className="flex gap-1">
              {keysOf(label).map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <Switch label="Use shortcuts" hint="They are off while you type, and in a dialog." checked={on} onChange={turn} />
    </Dialog>
  );
}
