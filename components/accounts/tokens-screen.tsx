"use client";

import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { createTokenAction, revokeTokenAction } from "@/app/actions/team";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { usePerson } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { TokenRow, TokensView } from "@/lib/features/accounts/team-view";
import { AccessFields, accessIn, ROLE_NAMES } from "./access-fields";
import { Form, Input } from "./form";
import { ShownOnce } from "./shown-once";

function NewTokenDialog({ clients, onClose }: { clients: string[]; onClose(): void }): ReactNode {
  const making = useAction(createTokenAction);
  const { client } = usePerson();
  return (
    <Dialog title="New API token" onClose={onClose}>
      {making.done ? (
        <ShownOnce label="Token" hint="Copy it now. It is not shown again." text={making.done.value} />
      ) : (
        <Form
          submit="Make the token"
          sending={making}
          onSubmit={({ name = "", ...access }) => making.run({ name, ...accessIn(access) })}
        >
          <Input label="Name" name="name" hint="What will use it. The audit log names it." />
          <AccessFields initial={{ role: "viewer", client }} clients={clients} />
        </Form>
      )}
    </Dialog>
  );
}

function RevokeDialog({ token, onClose }: { token: TokenRow; onClose(): void }): ReactNode {
  const revoking = useAction(revokeTokenAction, onClose);
  return (
    <Dialog title={`Revoke ${token.name}?`} onClose={onClose}>
      <Form submit="Revoke" look="danger" sending={revoking} onSubmit={() => revoking.run(token.id)}>
        <p>Whatever uses this token is refused from its next request.</p>
      </Form>
    </Dialog>
  );
}

export function TokensScreen({ initial }: { initial: TokensView }): ReactNode {
  const view = useView("tokens", {}, { initial });
  const { tokens, clients } = view.data;
  const [open, setOpen] = useState<TokenRow | "new" | null>(null);
  const close = (): void => setOpen(null);
  const add = (
    <Button look="primary" onClick={() => setOpen("new")}>
      <Plus /> New token
    </Button>
  );
  return (
    <Section
      title="API tokens"
      aside={add}
      about={
        <>
          With a token, a program can send calls, start repairs and release patches, as the{" "}
          <a className="link underline" href="/api/v1/openapi.json">
            OpenAPI document
          </a>{" "}
          describes.
        </>
      }
    >
      <LoadProblem of={view} />
      {tokens.length === 0 ? (
        <Empty icon={KeyRound} title="No tokens yet">
          A token can do no more than the person who made it.
        </Empty>
      ) : (
        <Table label="API tokens" columns={["Name", "Role", "Agents", "Last used", "Actions"]}>
          {tokens.map((token) => (
            <tr key={token.id}>
              <td>
                <div className="font-medium">{token.name}</div>
                <div className="text-[13px] text-muted">
                  <span className="font-mono">rgt_…{token.ending}</span> · made by {token.maker}{" "}
                  <Time iso={token.createdAt} />
                </div>
              </td>
              <td>{ROLE_NAMES[token.role]}</td>
              <td>{token.client ?? "All"}</td>
              <td className="text-muted">{token.lastUsedAt ? <Time iso={token.lastUsedAt} /> : "Never"}</td>
              <td className="text-right">
                <Button look="quiet" aria-label={`Revoke ${token.name}`} onClick={() => setOpen(token)}>
                  Revoke
                </Button>
              </td>
            </tr>
          ))}
        </Table>
      )}
      {open === "new" ? (
        <NewTokenDialog clients={clients} onClose={close} />
      ) : (
        open && <RevokeDialog token={open} onClose={close} />
      )}
    </Section>
  );
}
