import { type ReactNode, useId, useState } from "react";
import { groupAgentAction } from "@/app/actions/team";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Section } from "@/components/ui/headings";
import { Table } from "@/components/ui/table";
import type { AgentRow } from "@/lib/features/accounts/team-view";
import { Form, Input } from "./form";

function ClientDialog({ agent, clients, onClose }: { agent: AgentRow; clients: string[]; onClose(): void }): ReactNode {
  const saving = useAction(groupAgentAction, onClose);
  const list = useId();
  return (
    <Dialog title={`The client of ${agent.name}`} onClose={onClose}>
      <Form
        submit="Save"
        sending={saving}
        onSubmit={({ client }) => saving.run({ agentId: agent.id, client: client?.trim() || null })}
      >
        <Input
          label="Client"
          hint="Choose one, type a new name, or leave it empty."
          name="client"
          list={list}
          required={false}
          defaultValue={agent.client ?? ""}
        />
        <datalist id={list}>
          {clients.map((client) => (
            <option key={client} value={client} />
          ))}
        </datalist>
      </Form>
    </Dialog>
  );
}

export function ClientsSection({ agents, clients }: { agents: AgentRow[]; clients: string[] }): ReactNode {
  const [open, setOpen] = useState<AgentRow | null>(null);
  return (
    <Section title="Clients" about="Someone who is invited for one client sees only that client's agents.">
      <Table label="Clients" columns={["Agent", "Client", "Actions"]}>
        {agents.map((agent) => (
          <tr key={agent.id}>
            <td className="font-medium">{agent.name}</td>
            <td>{agent.client ?? <span className="text-muted">None</span>}</td>
            <td className="text-right">
              <Button look="quiet" aria-label={`Change the client of ${agent.name}`} onClick={() => setOpen(agent)}>
                Change
              </Button>
            </td>
          </tr>
        ))}
      </Table>
      {open && <ClientDialog agent={open} clients={clients} onClose={() => setOpen(null)} />}
    </Section>
  );
}
