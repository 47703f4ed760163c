import { ChevronsUpDown, Keyboard, LogOut, UserRound } from "lucide-react";
import Link from "next/link";
import { useTheme } from "next-themes";
import { type ReactNode, useState } from "react";
import { signOut } from "@/components/accounts/sign-out";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { useShortcut } from "@/components/ui/shortcuts";
import type { Person } from "@/lib/auth/permissions";
import { ShortcutHelp } from "./shortcut-help";

const THEMES: [string, string][] = [
  ["dark", "Dark"],
  ["light", "Light"],
  ["system", "System"],
];

export function PersonMenu({ person }: { person: Person }): ReactNode {
  const { theme = "dark", setTheme } = useTheme();
  const [helping, setHelping] = useState(false);
  useShortcut("?", "Show these shortcuts", () => setHelping(true));
  const trigger = (
    <button
      type="button"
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
      <Menu align="start" trigger={trigger}>
        <MenuLabel>
          <span className="capitalize">{person.role}</span>
          {person.client !== null && ` for ${person.client}`}
        </MenuLabel>
        <MenuSeparator />
        <MenuChoices label="Theme" options={THEMES} value={theme} onChange={setTheme} />
        <MenuSeparator />
        <MenuItem icon={Keyboard} onSelect={() => setHelping(true)}>
          Keyboard shortcuts
        </MenuItem>
        <MenuItem icon={UserRound} asChild>
          <Link href="/settings/account" prefetch={false}>
            Your account
          </Link>
        </MenuItem>
        <MenuItem icon={LogOut} onSelect={() => signOut()}>
          Sign out
        </MenuItem>
      </Menu>
      {helping && <ShortcutHelp onClose={() => setHelping(false)} />}
    </>
  );
}
