"use client";

import { createContext, type ReactNode, use } from "react";
import { required } from "@/lib/base/invariant";
import { can, type Permission, type Person } from "@/lib/base/permissions";

const PersonContext = createContext<Person | null>(null);

export function PersonProvider({ person, children }: { person: Person; children: ReactNode }): ReactNode {
  return <PersonContext value={person}>{children}</PersonContext>;
}

export function usePerson(): Person {
  return required(use(PersonContext), "the person who is signed in");
}

/** Whether to offer a control. A page only ever shows agents that the person has. */
export function useCan(permission: Permission, target: "their agents" | "everything" = "their agents"): boolean {
  const person = use(PersonContext);
  return person !== null && can(person, permission, target);
}
