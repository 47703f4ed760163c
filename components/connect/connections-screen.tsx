"use client";

import { Plug, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/headings";
import { LoadProblem, Notice } from "@/components/ui/notice";
import type { ConnectionView } from "@/lib/features/sync/connections-view";
import { agentsStepOf } from "./address-step";
import { ConnectionSettings } from "./connection-settings";
import { LinkRow } from "./link-row";

export function ConnectionsScreen({ initial }: { initial: ConnectionView[] }): ReactNode {
  const busy = (all: ConnectionView[]): boolean => all.some(({ links }) => links.some((link) => link.isSyncing));
  const view = useView("connections", {}, { initial, busy });
  const connect = (
    <ButtonLink look="primary" href="/connect">
      Connect Dograh
    </ButtonLink>
  );
  return (
    <>
      <LoadProblem of={view} />
      {view.data.map((connection) => (
        <Section
          key={connection.id}
          title={connection.url}
          aside={
            <ButtonLink href={agentsStepOf(connection.id)} prefetch={false}>
              <Plus /> Add agents
            </ButtonLink>
          }
        >
          {connection.newer && <Notice tone="warn">{connection.newer}</Notice>}
          <div className="panel divide-y">
            {connection.links.map((link) => (
              <LinkRow key={link.agentId} link={link} />
            ))}
            {connection.links.length === 0 && <p className="p-4 text-muted">No agent has been chosen from it yet.</p>}
          </div>
          <ConnectionSettings connection={connection} />
        </Section>
      ))}
      {view.data.length > 0 ? (
        <ButtonLink href="/connect" className="self-start">
          Connect another Dograh
        </ButtonLink>
      ) : (
        <Empty icon={Plug} title="Not connected" action={connect}>
          Once Dograh is connected, calls are checked as they arrive, and a patch goes live with one click.
        </Empty>
      )}
    </>
  );
}
