import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { estimateRunAction, startRunAction } from "@/app/actions/tests";
import { useAction } from "@/components/data/use-action";
import { UNREACHABLE, useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled, useFields } from "@/components/ui/fields";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Notice, Problem } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import { DOWNLOAD_SIZE } from "@/lib/engine/models/built-in/model-source";
import { describeSpend } from "@/lib/engine/models/spend";
import type { RunEstimate } from "@/lib/features/tests/plan-run";
import type { Plan } from "@/lib/features/tests/test-schemas";

const TRIES = [1, 2, 3, 6, 12, 24];

function Estimate({ estimate }: { estimate: RunEstimate }): ReactNode {
  const { scenarios, tries, unplayable, spend, fits, usesEndpoint, needsDownload, blockedHost } = estimate;
  return (
    <>
      <p role="status">
        Estimate for {counted(tries, "try", "tries")} of {counted(scenarios, "scenario")}: {describeSpend(spend)}.{" "}
        {!usesEndpoint && (
          <span className="text-muted">
            The built-in model plays the agent and the caller.
            {needsDownload && ` It is a ${DOWNLOAD_SIZE} download the first time.`}
          </span>
        )}
      </p>
      {unplayable > 0 && (
        <Notice tone="warn">
          {counted(unplayable, "scenario names", "scenarios name")} something that this workflow lacks, and cannot be
          played.
        </Notice>
      )}
      {!fits && (
        <Notice tone="warn">The limits in Settings leave too little room for that, so the run may stop early.</Notice>
      )}
      {blockedHost && (
        <Notice tone="bad">
          {blockedHost} may not receive this agent's transcripts. An admin can allow it in the agent's settings.
        </Notice>
      )}
    </>
  );
}

/** Without `names`, it runs them all. */
export function RunDialog({
  agentId,
  names,
  onClose,
}: {
  agentId: string;
  names?: string[];
  onClose(): void;
}): ReactNode {
  const router = useRouter();
  const targets = useView("testTargets", { agentId });
  const { values, bind } = useFields({ target: "live", tries: "" });
  const { target, tries } = values;
  const on: Pick<Plan, "on" | "candidateId"> =
    target === "live" || target === "draft" ? { on: target } : { on: "patch", candidateId: target };
  const plan = { agentId, ...on, scenarios: names, tries: Number(tries) || undefined };
  const { data: estimated } = useQuery({
    queryKey: ["run estimate", plan],
    queryFn: () => estimateRunAction(plan).catch(() => ({ error: UNREACHABLE })),
    gcTime: 0,
  });
  const estimate = estimated && "value" in estimated ? estimated.value : null;
  const start = useAction(startRunAction, (id) => router.push(`/agents/${agentId}/tests/${id}`));
  return (
    <Dialog title={names ? `Run ${counted(names.length, "scenario")}` : "Run all scenarios"} onClose={onClose}>
      <LoadingPanel of={targets}>
        {({ live, connected, patches }) => (
          <Labelled label="Run on" hint="Nothing real is called. Tools answer from past calls and saved tool answers.">
            {(control) => (
              <select {...control} {...bind("target")}>
                <option value="live">The live version, v{live}</option>
                {connected && <option value="draft">The draft in Dograh</option>}
                {patches.map(({ id, title, failure, mark }) => (
                  <option key={id} value={id}>
                    Patch {title}: {failure}
                    {mark && ` (${mark.toLowerCase()})`}
                  </option>
                ))}
              </select>
            )}
          </Labelled>
        )}
      </LoadingPanel>
      <Labelled
        label="Tries of each"
        hint="A simulated caller takes each manner in turn: plain, hurried, vague, changing their mind, out of order and misheard."
      >
        {(control) => (
          <select {...control} {...bind("tries")}>
            <option value="">Usual: 3 for fixed lines, 6 for a simulated caller</option>
            {TRIES.map((count) => (
              <option key={count}>{count}</option>
            ))}
          </select>
        )}
      </Labelled>
      {estimate && <Estimate estimate={estimate} />}
      {!estimated && <p className="text-muted">Working out an estimate…</p>}
      <Problem error={estimated && "error" in estimated ? estimated.error : start.error} />
      <DialogButtons onCancel={onClose}>
        <Button
          look="primary"
          disabled={!estimate || estimate.blockedHost !== null}
          pending={start.pending || start.done !== null}
          onClick={() => start.run(plan)}
        >
          Start the run
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
