export const ROLES = ["viewer", "designer", "admin", "owner"] as const;

export type Role = (typeof ROLES)[number];

/** `client` limits a person to that client's agents. Null means all agents. */
export type Person = { id: string; name: string; role: Role; client: string | null };

export const LEAST_ROLE = {
  /** Read pages and exports. */
  view: "viewer",
  /** Add calls and knowledge, repair, correct and review. */
  design: "designer",
  /** Promote and roll back. */
  release: "designer",
  /** Add and remove agents, and change settings, connections and auto-promotion. */
  administer: "admin",
  /** Invite and remove people, and say which client an agent belongs to. */
  invite: "owner",
} as const satisfies Record<string, Role>;

export type Permission = keyof typeof LEAST_ROLE;

/** One agent; what all agents share, such as settings; or whichever agents the person has, as in a list. */
export type Target = { client: string | null } | "everything" | "their agents";

/** Decides every permission, for the button and the server alike. */
export function can(person: Person, permission: Permission, target: Target): boolean {
  if (ROLES.indexOf(person.role) < ROLES.indexOf(LEAST_ROLE[permission])) return false;
  if (person.client === null || target === "their agents") return true;
  return target !== "everything" && target.client === person.client;
}

export type Access = Pick<Person, "role" | "client">;

/** Whether `held` allows everything that `asked` does. */
export function covers(held: Access, asked: Access): boolean {
  return (
    ROLES.indexOf(held.role) >= ROLES.indexOf(asked.role) && (held.client === null || held.client === asked.client)
  );
}

export const describeAccess = ({ role, client }: Access): string =>
  `${role} for ${client === null ? "all agents" : `the agents of ${client}`}`;
