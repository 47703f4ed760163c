"use client";

import { clsx } from "clsx";
import type { ReactNode } from "react";
import { AgentJobs } from "@/components/agents/agent-jobs";
import { CheckAgain } from "@/components/calls/check-again";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { LoadProblem } from "@/components/ui/notice";
import type { KnowledgeView } from "@/lib/features/agents/knowledge-view";
import { Disagreements } from "./disagreements";
import { DocumentsSection } from "./documents-section";
import { DograhCopies } from "./dograh-copies";
import { FactsSection } from "./facts-section";
import { PromptFactsSection } from "./prompt-facts-section";

import { SensoSection } from "./senso-section";
import { UnsettledNotices } from "./understood/unsettled-notices";

export function KnowledgeScreen({ initial }: { initial: KnowledgeView }): ReactNode {
  const address = useAddress();
  const params = { id: initial.agent.id, ...(!address.get("document") && address.pick("search", "page")) };
  const loaded = useView("knowledge", params, { initial, busy: ({ jobs }) => jobs.some((job) => job.active) });
  const view = loaded.data;
  const { agent, calls, documents } = view;
  const open = documents.find(({ name, version }) => version && name === address.get("document"))?.name ?? null;
  const checkAgain = useCan("design") && calls.total > 0 && <CheckAgain view={view} />;

  return (
    <>
      <LoadProblem of={loaded} />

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
          <SensoSection view={view} />
        </div>
      </div>
    </>
  );
}
