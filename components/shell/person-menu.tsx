import { ChevronsUpDown } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useShortcut } from "@/components/ui/shortcuts";
import type { Person } from "@/lib/base/permissions";

// Every page has this menu and few visits open it, so its script waits until one does.
const PersonChoices = lazy(() => import("./person-choices"));
const ShortcutHelp = lazy(() => import("./shortcut-help"));

export function PersonMenu({ person }: { person: Person }): ReactNode {
  const [opened, setOpened] = useState(false);
  const [helping, setHelping] = useState(false);
  useShortcut("?", "Show these shortcuts", () => setHelping(true));
  const trigger = (
    <button
      type="button"
      onClick={() => setOpened(true)}
      aria-label={`${person.name}: theme and account`}
      className="flex h-9 shrink-0 items-center gap-2 rounded-lg px-1.5 text-[13px] hover:bg-raised md:mt-auto"
    >
      <span className="grid size-6 shrink-0 place-items-center rounded-full bg-line text-xs font-semibold uppercase">
        {[...person.name][0]}
      </span>
      <span className="truncate max-md:hidden">{person.name}</span>
      <ChevronsUpDown className="ml-auto text-muted max-md:hidden" />
    </button>
  );
  return (
    <>
      <Suspense fallback={trigger}>
        {opened ? <PersonChoices person={person} trigger={trigger} onHelp={() => setHelping(true)} /> : trigger}
      </Suspense>
      <Suspense>{helping && <ShortcutHelp onClose={() => setHelping(false)} />}</Suspense>
    </>
  );
}
