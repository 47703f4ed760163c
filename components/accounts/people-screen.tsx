"use client";

import { Clock, Ellipsis, Link2, Plus, Shield, UserMinus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useView } from "@/components/data/use-view";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Menu, MenuItem } from "@/components/ui/menu";
import { LoadProblem, Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import type { PeopleView, PersonRow } from "@/lib/features/accounts/team-view";
import { ROLE_NAMES } from "./access-fields";
import { ClientsSection } from "./clients-section";
import { AccessDialog, InviteDialog, LinkDialog, RemoveDialog } from "./person-dialogs";

const CHOICES = [
  { label: "Change access", icon: Shield, Dialog: AccessDialog },
  { label: "Make a password link", icon: Link2, Dialog: LinkDialog },
  { label: "Remove", icon: UserMinus, Dialog: RemoveDialog },
];

export function PeopleScreen({ initial }: { initial: PeopleView }): ReactNode {
  const view = useView("people", {}, { initial });
  const { people, agents, clients, ownerHasPassword } = view.data;
  const [inviting, setInviting] = useState(false);
  const [open, setOpen] = useState<{ Dialog: typeof AccessDialog; person: PersonRow } | null>(null);
  const invite = (
    <Button look="primary" disabled={!ownerHasPassword} onClick={() => setInviting(true)}>
      <Plus /> Invite
    </Button>
  );
  return (
    <>
      <LoadProblem of={view} />
      <Section title="People" aside={invite}>
        {!ownerHasPassword && (
          <Notice action={<ButtonLink href="/settings/account">Set a password</ButtonLink>}>
            Set your own password before you invite anyone.
          </Notice>
        )}
        <Table label="People" columns={["Name", "Role", "Agents", "Actions"]}>
          {people.map((person) => (
            <tr key={person.id}>
              <td>
                <div className="flex flex-wrap items-center gap-x-2 font-medium">
                  {person.name}
                  {ownerHasPassword && !person.hasJoined && <Badge label="Invited" icon={Clock} />}
                </div>
                {ownerHasPassword && <div className="text-[13px] text-muted">{person.email}</div>}
              </td>
              <td>{ROLE_NAMES[person.role]}</td>
              <td>{person.client ?? "All"}</td>
              <td className="text-right">
                {person.role !== "owner" && (
                  <Menu
                    trigger={
                      <Button look="quiet" aria-label={`Manage ${person.name}`}>
                        <Ellipsis />
                      </Button>
                    }
                  >
                    {CHOICES.map(({ label, icon, Dialog }) => (
                      <MenuItem key={label} icon={icon} onSelect={() => setOpen({ Dialog, person })}>
                        {label}
                      </MenuItem>
                    ))}
                  </Menu>
                )}
              </td>
            </tr>
          ))}
        </Table>
      </Section>
      {agents.length > 0 && <ClientsSection agents={agents} clients={clients} />}
      {inviting && <InviteDialog clients={clients} onClose={() => setInviting(false)} />}
      {open && <open.Dialog person={open.person} clients={clients} onClose={() => setOpen(null)} />}
    </>
  );
}
