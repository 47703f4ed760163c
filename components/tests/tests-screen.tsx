"use client";

import { Download, FlaskConical, Play, Plus, Upload, Wand2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { JobProgress } from "@/components/jobs/job-progress";
import { useCan } from "@/components/shell/person";
import { Button, ButtonLink, buttonClass } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/headings";
import { LoadProblem, Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { TestsView } from "@/lib/features/tests/tests-view";
import { Coverage } from "./coverage";
import { DraftDialog } from "./draft-dialog";
import { ImportDialog } from "./import-dialog";
import { RunDialog } from "./run-dialog";
import { RunList } from "./run-list";
import { NEW_SCENARIO, ScenarioDialog } from "./scenario-dialog";
import { ScenarioTable } from "./scenario-table";
import { totalOf } from "./standings";

const isBusy = ({ runs, briefs }: TestsView): boolean => runs.some(({ active }) => active) || Boolean(briefs?.active);

export function TestsScreen({ initial }: { initial: TestsView }): ReactNode {
  const address = useAddress();
  const designs = useCan("design");
  const view = useView("tests", { id: initial.agentId, ...address.pick("page", "show") }, { initial, busy: isBusy });
  const { agentId, counts, runs, briefs } = view.data;
  const [dialog, setDialog] = useState<"draft" | "import" | "run" | null>(null);
  const close = (): void => setDialog(null);
  const isEmpty = totalOf(counts) === 0;
  const scenario = address.get("scenario");
  const running = runs.find(({ active }) => active);

  const ways = designs && (
    <>
      <Button look={isEmpty ? "primary" : "plain"} onClick={() => setDialog("draft")}>
        <Wand2 /> Draft a set
      </Button>
      <Button onClick={() => address.set({ scenario: NEW_SCENARIO }, "push")}>
        <Plus /> Write one
      </Button>
      <Button onClick={() => setDialog("import")}>
        <Upload /> Import
      </Button>
    </>
  );
  const actions = designs && !isEmpty && (
    <div className="flex flex-wrap gap-2">
      {ways}
      <a href={`/agents/${agentId}/tests/export`} download className={buttonClass()}>
        <Download /> Export
      </a>
      <Button look="primary" onClick={() => setDialog("run")}>
        <Play /> Run all
      </Button>
    </div>
  );
  return (
    <>
      <LoadProblem of={view} />
      <Section title="Scenarios" about="Conversations that test this agent, and every patch to it." aside={actions}>
        {running && (
          <Notice action={<ButtonLink href={`/agents/${agentId}/tests/${running.id}`}>Follow it</ButtonLink>}>
            A run of {counted(totalOf(running.counts), "scenario")} on {running.title} is under way.
          </Notice>
        )}
        {briefs?.active && <JobProgress job={briefs} stage="Rewriting the callers' briefs" />}
        {briefs?.message && <Notice tone="warn">Some drafts keep the workflow's own wording. {briefs.message}</Notice>}
        {isEmpty ? (
          <Empty icon={FlaskConical} title="No scenarios yet" action={ways}>
            Test the agent before a customer does. Have a set drafted from its graph, rules and goals, write one, or
            open a call and choose Save as scenario.
          </Empty>
        ) : (
          <ScenarioTable view={view.data} />
        )}
      </Section>
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <Coverage view={view.data} />
        <RunList agentId={agentId} runs={runs} />
      </div>
      {scenario && (
        <ScenarioDialog
          key={scenario}
          agentId={agentId}
          id={scenario}
          onClose={() => address.set({ scenario: null })}
        />
      )}
      {dialog === "draft" && <DraftDialog agentId={agentId} onClose={close} />}
      {dialog === "import" && <ImportDialog agentId={agentId} onClose={close} />}
      {dialog === "run" && <RunDialog agentId={agentId} onClose={close} />}
    </>
  );
}
