import { can, type Permission, type Person } from "@/lib/base/permissions";
import { notAllowed } from "@/lib/base/refusal";
import type { Queries } from "@/lib/store/database";
import { agentsNamedIn } from "@/lib/store/queries/subjects";

/** `lists` is for a request that keeps to the person's own agents by itself. */
export type Guard = { need: Permission; lists?: true };

/** What can be decided before the input is read. */
export function requireRole(person: Person, need: Permission): void {
  if (!can(person, need, "their agents")) throw notAllowed();
}

/** Refuses unless the person may do this to every agent that the input names or, when it names none, to all. */
export async function authorize(db: Queries, person: Person, { need, lists }: Guard, input: unknown): Promise<void> {
  requireRole(person, need);
  const named = person.client === null ? [] : await agentsNamedIn(db, input);
  const targets = named.length > 0 ? named : [lists ? ("their agents" as const) : null];
  if (!targets.every((target) => can(person, need, target ?? "everything"))) throw notAllowed();
}
