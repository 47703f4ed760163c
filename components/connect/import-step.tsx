"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { CALL_STATUSES } from "@/components/calls/call-status";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Badge } from "@/components/ui/badge";
import { ButtonLink, Spinner } from "@/components/ui/button";
import { LoadProblem, Notice } from "@/components/ui/notice";
import type { ImportedAgent } from "@/lib/features/sync/import-view";
import { Step } from "./step";
import { isImporting, SyncStatus } from "./sync-status";

const isBusy = (agent: ImportedAgent): boolean => isImporting(agent) || agent.isChecking;

function NextStep({ agent }: { agent: ImportedAgent }): ReactNode {
  const { agentId, firstCall, hasKnowledge, checkNote, problem } = agent;
  const page = `/agents/${agentId}`;
  const isSettled = !isBusy(agent) && problem === null;
  return (
    <>
      {firstCall && (
        <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-2 rounded-lg border bg-raised py-2 pr-2 pl-3">
          <Badge {...CALL_STATUSES[firstCall.status]} />
          <span className="min-w-0 flex-1 truncate max-sm:order-first max-sm:basis-full">
            {firstCall.opening || "The caller said nothing."}
          </span>
          <ButtonLink look="primary" href={`${page}/calls?call=${firstCall.id}`}>
            See this call
          </ButtonLink>
        </div>
      )}
      {agent.documentProblems.map((problem) => (
        <Notice key={problem} tone="warn">
          {problem} Add it on the agent's Knowledge page.
        </Notice>
      ))}
      {isSettled && checkNote && (
        <Notice action={<ButtonLink href={page}>Open the agent</ButtonLink>}>
          Some calls wait to be checked. {checkNote}
        </Notice>
      )}
      {isSettled && !hasKnowledge && (
        <Notice tone="warn" action={<ButtonLink href={`${page}/knowledge`}>Add knowledge</ButtonLink>}>
          It has no knowledge yet, so a wrong fact cannot be told from a right one.
        </Notice>
      )}
      {isSettled && hasKnowledge && !firstCall && !checkNote && (
        <Notice action={<ButtonLink href={page}>Open the agent</ButtonLink>}>
          No call to check yet. Each is checked as it arrives, and meanwhile Regraft can put questions to the agent.
        </Notice>
      )}
    </>
  );
}

export function ImportStep({ connection, initial }: { connection: string; initial: ImportedAgent[] }): ReactNode {
  const view = useView("dograhImport", { connection }, { initial, busy: (agents) => agents.some(isBusy) });
  const hasModel = useAddress().get("model") === "works";
  const buttons = (
    <>
      <ButtonLink href="/settings/connections">Connection settings</ButtonLink>
      <ButtonLink href="/inbox">Go to the inbox</ButtonLink>
    </>
  );
  return (
    <Step
      at="Import"
      undone={hasModel ? undefined : "Model"}
      title="Your calls, checked"
      about="The newest come first. You can leave this page: the import goes on, and new calls follow by themselves."
      buttons={buttons}
    >
      <LoadProblem of={view} />
      {!hasModel && (
        <Notice tone="warn" action={<ButtonLink href="/settings">Set up a model</ButtonLink>}>
          When the import began, no model was set or one failed its test. A repair is surest on the agent's own model.
        </Notice>
      )}
      {view.data.map((agent) => (
        <article key={agent.agentId} aria-label={agent.name} className="panel space-y-2.5 p-4">
          <div className="flex items-center justify-between gap-3">
            <h3 className="min-w-0 font-medium">
              <Link href={`/agents/${agent.agentId}`} className="hover:underline">
                {agent.name}
              </Link>
            </h3>
            <span role="status" className="flex shrink-0 items-center gap-1.5 text-[13px] text-muted">
              {isBusy(agent) && <Spinner />}
              {isImporting(agent) ? "Importing" : agent.isChecking && "Checking calls"}
            </span>
          </div>
          <SyncStatus link={agent} />
          <NextStep agent={agent} />
        </article>
      ))}
    </Step>
  );
}
