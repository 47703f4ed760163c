import type { ReactNode } from "react";
import { changeAccessAction, inviteAction, removePersonAction, renewLinkAction } from "@/app/actions/team";
import { useAction } from "@/components/data/use-action";
import { Dialog } from "@/components/ui/dialog";
import type { PersonRow } from "@/lib/features/accounts/team-view";
import { AccessFields, accessIn } from "./access-fields";
import { Form, Input } from "./form";
import { ShownOnce } from "./shown-once";

type PersonDialogProps = { person: PersonRow; clients: string[]; onClose(): void };

function Link({ url, hasJoined = false }: { url: string; hasJoined?: boolean }): ReactNode {
  const hint = `It works once, within ${hasJoined ? "an hour" : "7 days"}, for whoever has it. It is not shown again.`;
  return <ShownOnce label="Link to pass on" hint={hint} text={url} />;
}

export function InviteDialog({ clients, onClose }: Omit<PersonDialogProps, "person">): ReactNode {
  const inviting = useAction(inviteAction);
  return (
    <Dialog title="Invite someone" onClose={onClose}>
      {inviting.done ? (
        <Link url={inviting.done.value} />
      ) : (
        <Form
          submit="Make the link"
          sending={inviting}
          onSubmit={({ name = "", email = "", ...access }) => inviting.run({ name, email, ...accessIn(access) })}
        >
          <Input label="Name" name="name" hint="Their decisions are recorded under it." />
          <Input label="E-mail address" name="email" type="email" hint="They sign in with it. Regraft sends no mail." />
          <AccessFields initial={{ role: "viewer", client: null }} clients={clients} />
        </Form>
      )}
    </Dialog>
  );
}

export function AccessDialog({ person, clients, onClose }: PersonDialogProps): ReactNode {
  const saving = useAction(changeAccessAction, onClose);
  return (
    <Dialog title={`Change ${person.name}'s access`} onClose={onClose}>
      <Form submit="Save" sending={saving} onSubmit={(form) => saving.run({ userId: person.id, ...accessIn(form) })}>
        <AccessFields initial={person} clients={clients} />
        <p className="text-muted">It holds at once. Their API tokens that allow more than this are revoked.</p>
      </Form>
    </Dialog>
  );
}

export function LinkDialog({ person, onClose }: PersonDialogProps): ReactNode {
  const making = useAction(renewLinkAction);
  return (
    <Dialog title={`A new link for ${person.name}`} onClose={onClose}>
      {making.done ? (
        <Link url={making.done.value} hasJoined={person.hasJoined} />
      ) : (
        <Form submit="Make the link" sending={making} onSubmit={() => making.run(person.id)}>
          <p>With it they choose a new password. Their earlier links stop working.</p>
        </Form>
      )}
    </Dialog>
  );
}

export function RemoveDialog({ person, onClose }: PersonDialogProps): ReactNode {
  const removing = useAction(removePersonAction, onClose);
  return (
    <Dialog title={`Remove ${person.name}?`} onClose={onClose}>
      <Form submit="Remove" look="danger" sending={removing} onSubmit={() => removing.run(person.id)}>
        <p>Their sessions, links and API tokens end at once. Their decisions stay in the audit log.</p>
      </Form>
    </Dialog>
  );
}
