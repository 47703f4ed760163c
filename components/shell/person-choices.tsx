import { Keyboard, LogOut, UserRound } from "lucide-react";
import Link from "next/link";
import { useTheme } from "next-themes";
import type { ReactElement, ReactNode } from "react";
import { signOut } from "@/components/accounts/sign-out";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import type { Person } from "@/lib/base/permissions";

const THEMES: [string, string][] = [
  ["dark", "Dark"],
  ["light", "Light"],
  ["system", "System"],
];

type Props = { person: Person; trigger: ReactElement; onHelp(): void };

export default function PersonChoices({ person, trigger, onHelp }: Props): ReactNode {
  const { theme = "dark", setTheme } = useTheme();
  return (
    <Menu align="start" trigger={trigger} defaultOpen>
      <MenuLabel>
        <span className="capitalize">{person.role}</span>
        {person.client !== null && ` for ${person.client}`}
      </MenuLabel>
      <MenuSeparator />
      <MenuChoices label="Theme" options={THEMES} value={theme} onChange={setTheme} />
      <MenuSeparator />
      <MenuItem icon={Keyboard} onSelect={onHelp}>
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
  );
}
