"use client";

import { clsx } from "clsx";
import type { ReactNode } from "react";
import { checkAgainAction } from "@/app/actions/jobs";
import { AgentJobs } from "@/components/agents/agent-jobs";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { LoadProblem, Problem } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { KnowledgeView } from "@/lib/features/agents/knowledge-view";
import { Disagreements } from "./disagreements";
import { DocumentsSection } from "./documents-section";
import { DograhCopies } from "./dograh-copies";
import { FactsSection } from "./facts-section";
import { PromptFactsSection } from "./prompt-facts-section";
import { RulesSection } from "./rules-section";
import { SensoSection } from "./senso-section";
import { UnsettledNotices } from "./understood/unsettled-notices";

export function KnowledgeScreen({ initial }: { initial: KnowledgeView }): ReactNode {
  const address = useAddress();
  const params = { id: initial.agent.id, ...(!address.get("document") && address.pick("search", "page")) };
  const loaded = useView("knowledge", params, { initial, busy: ({ jobs }) => jobs.some((job) => job.active) });
  const view = loaded.data;
  const { agent, calls, jobs, documents } = view;
  const open = documents.find(({ name, version }) => version && name === address.get("document"))?.name ?? null;
  const again = useAction(checkAgainAction);
  const checkAgain = useCan("design") && calls.total > 0 && (
    <Button
      disabled={jobs.some(({ kind, active }) => kind === "check" && active)}
      pending={again.pending}
      onClick={() => again.run(agent.id)}
    >
      Check {counted(calls.total, "call")} again
    </Button>
  );
  return (
    <>
      <LoadProblem of={loaded} />
      <Problem error={again.error} />
      <AgentJobs view={view} />
      <DograhCopies agentId={agent.id} />
      <UnsettledNotices agentId={agent.id} open={open} />
      <div className={clsx("grid items-start gap-x-6 gap-y-4", !open && "xl:grid-cols-[1fr_24rem]")}>
        <div className="min-w-0 space-y-4">
          <DocumentsSection agentId={agent.id} documents={documents} checkAgain={checkAgain} />
          <Disagreements {...view.disagreements} />
          <PromptFactsSection agentId={agent.id} facts={view.promptFacts} open={documents.length === 0} />
          {documents.some(({ version }) => version) && <FactsSection view={view} open={open} />}
        </div>
        <div className="min-w-0 space-y-4">
          <RulesSection view={view} checkAgain={checkAgain} />
          <SensoSection view={view} />
        </div>
      </div>
    </>
  );
}
