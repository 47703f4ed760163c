import { can, type Permission, type Person, type Target } from "@/lib/base/permissions";

const TABS: [path: string, text: string, need: Permission, target: Target][] = [
  ["", "Models", "administer", "everything"],
  ["connections", "Dograh", "administer", "everything"],
  ["alerts", "Alerts", "administer", "everything"],
  ["people", "People", "invite", "everything"],
  ["tokens", "API tokens", "view", "their agents"],
  ["privacy", "Privacy", "administer", "everything"],
  ["callers", "Callers", "administer", "their agents"],
  ["account", "Your account", "view", "their agents"],
];

export function settingsTabs(person: Person): [path: string, text: string][] {
  return TABS.filter(([, , need, target]) => can(person, need, target)).map(([path, text]) => [path, text]);
}
