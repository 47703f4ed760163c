import { type ReactNode, useState } from "react";
import { usePerson } from "@/components/shell/person";
import { Labelled } from "@/components/ui/fields";
import { type Access, covers, type Role } from "@/lib/base/permissions";

type GivenRole = Exclude<Role, "owner">;

export const ROLE_NAMES: Record<Role, string> = {
  viewer: "Viewer",
  designer: "Designer",
  admin: "Admin",
  owner: "Owner",
};

const ROLE_HINTS: Record<GivenRole, string> = {
  viewer: "Reads everything about the agents, and changes nothing.",
  designer: "Also adds calls and knowledge, repairs, reviews, promotes and rolls back.",
  admin: "Also changes settings, connections and auto-promotion.",
};

export const accessIn = ({ role, client }: Record<string, string>): { role: GivenRole; client: string | null } => ({
  role: role as GivenRole,
  client: client || null,
});

/** A role and a client, no higher than those of the person who chooses. `accessIn` reads them from the form. */
export function AccessFields({ initial, clients }: { initial: Access; clients: string[] }): ReactNode {
  const person = usePerson();
  const [chosen, choose] = useState(initial.role as GivenRole);
  const roles = (Object.keys(ROLE_HINTS) as GivenRole[]).filter((role) => covers(person, { ...person, role }));
  return (
    <>
      <Labelled label="Role" hint={ROLE_HINTS[chosen]}>
        {(control) => (
          <select {...control} name="role" value={chosen} onChange={({ target }) => choose(target.value as GivenRole)}>
            {roles.map((role) => (
              <option key={role} value={role}>
                {ROLE_NAMES[role]}
              </option>
            ))}
          </select>
        )}
      </Labelled>
      <Labelled label="Agents" hint={clients.length === 0 && "To offer fewer, give agents a client under People."}>
        {(control) => (
          <select {...control} name="client" defaultValue={initial.client ?? ""}>
            {person.client === null && <option value="">All agents</option>}
            {clients.map((client) => (
              <option key={client} value={client}>
                Only those of {client}
              </option>
            ))}
          </select>
        )}
      </Labelled>
    </>
  );
}
