import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/wording";
import { DRAFTS_PER_REQUEST, withWrittenBriefs } from "@/lib/engine/converse/draft-scenarios";
import { hashOfScenario } from "@/lib/engine/converse/try-scenario";
import type { JobContext } from "@/lib/features/shared/job-context";
import { withModels } from "@/lib/features/shared/job-context";
import { changeScenarios, scenariosOf } from "@/lib/store/queries/scenarios";
import { liveVersion } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { storedForm } from "./stored-form";

/** It knows its drafts by content, so one that a person has edited, or an earlier run has rewritten, is left alone. */
export function runBriefs(context: JobContext): Promise<string | null> {
  const { db, job, signal, report } = context;
  return withModels(context, async ({ proposer }) => {
    if (!proposer) throw new Refusal("No chat model is set up to write them.");
    const hashes = new Set(stored("texts", required(job.input, "the job's input")));
    const drafts = (await scenariosOf(db, job.agentId)).filter((each) => hashes.has(hashOfScenario(each)));
    const { workflow } = await liveVersion(db, job.agentId);
    let unchanged = 0;
    for (let from = 0; from < drafts.length; from += DRAFTS_PER_REQUEST) {
      report({ work: { done: hashes.size - drafts.length + from, total: hashes.size } });
      const some = drafts.slice(from, from + DRAFTS_PER_REQUEST);
      const written = (await withWrittenBriefs(proposer, workflow, some, signal)).map(storedForm);
      const byDraft = new Map(some.map((draft, at) => [hashOfScenario(draft), written[at]]));
      unchanged += some.filter(({ caller }, at) => caller === written[at]?.caller).length;
      await db.$transaction((tx) =>
        changeScenarios(tx, job.agentId, (before) =>
          before.map(({ id, scenario }) => ({ id, scenario: byDraft.get(hashOfScenario(scenario)) ?? scenario })),
        ),
      );
    }
    return unchanged > 0 ? `The model gave no brief for ${counted(unchanged, "scenario")}.` : null;
  });
}
