import pLimit from "p-limit";
import { z } from "zod";
import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError } from "@/lib/dograh/dograh-error";
import type { ListedTool } from "@/lib/dograh/library";
import { redactRun, secretsOf } from "@/lib/dograh/secrets/redact";
import type { Versions } from "@/lib/dograh/versions";
import { annotationsSchema } from "@/lib/engine/calls/qa";
import { listedRunSchema } from "./list-runs";
import { isEditorTest } from "./test-runs";

const CONCURRENCY = 16;
/** A few runs that Dograh cannot serve must not block all others. More than this is an outage. */
const FAILURES_BORNE = 20;
/** Dograh marks a call complete before it saves the log. */
export const LOG_WAIT_MS = 3_600_000;

/** Every field that is not named here is dropped, the public links among them. */
const runSchema = listedRunSchema.extend({
  workflow_id: z.number(),
  name: z.string().nullish(),
  mode: z.string(),
  is_completed: z.boolean(),
  call_type: z.string().nullish(),
  public_access_token: z.string().nullish(),
  initial_context: z.record(z.string(), z.unknown()).nullish().catch(null),
  gathered_context: z
    .object({ extracted_variables: z.record(z.string(), z.unknown()).catch({}) })
    .optional()
    .catch(undefined),
  annotations: z.looseObject({ tester: z.unknown().optional() }).nullish().catch(null),
  logs: z.object({ realtime_feedback_events: z.array(z.unknown()).nullish() }).nullish(),
});

/** `keepsTests` is about tests of a published version. One with a `draftId` is always kept. */
export type Fetching = { dograh: Dograh; agent: number; secrets: string[]; keepsTests: boolean };

/** `run` holds no secret. `isTest` is set for one that was started in Dograh's editor. */
export type Fetched = { run: object; isTest: boolean } | "editor_test" | "no_log" | "failed";

export function fetchingFrom(
  dograh: Dograh,
  agent: number,
  { live, draft, older }: Versions,
  tools: ListedTool[],
): Omit<Fetching, "keepsTests"> {
  const definitions = [live, ...older, ...(draft ? [draft] : [])].map((version) => version.workflow_json);
  return { dograh, agent, secrets: [dograh.key, ...secretsOf(definitions, tools)] };
}

/** Hands over each run as it arrives, so that interrupted work resumes. */
export async function fetchRuns<Run extends { id: number; draftId?: string }>(
  fetching: Fetching,
  runs: Run[],
  keep: (run: Run, fetched: Fetched) => Promise<void> | void,
): Promise<void> {
  const fatal: unknown[] = [];
  let failures = 0;
  function bear(error: unknown): "failed" {
    const { fault } = asDograhError(error);
    if (!["outage", "not_found"].includes(fault) || ++failures > FAILURES_BORNE) throw error;
    return "failed";
  }
  await pLimit(CONCURRENCY).map(runs, async (run) => {
    try {
      const keepsTests = fetching.keepsTests || run.draftId !== undefined;
      if (fatal.length === 0) await keep(run, await fetchRun({ ...fetching, keepsTests }, run.id).catch(bear));
    } catch (error) {
      fatal.push(error);
    }
  });
  if (fatal.length > 0) throw fatal[0];
}

async function fetchRun({ dograh, agent, secrets, keepsTests }: Fetching, id: number): Promise<Fetched> {
  // Dograh serves a run under any workflow's path.
  const ownRun = runSchema.refine(({ workflow_id }) => workflow_id === agent);
  const { public_access_token, name, annotations, ...run } = await dograh.get(`/workflow/${agent}/runs/${id}`, ownRun);
  if (!run.logs?.realtime_feedback_events?.length) return "no_log";
  const isTest = isEditorTest({ ...run, name, annotations });
  if (isTest && !keepsTests) return "editor_test";
  const kept = { ...run, annotations: annotationsSchema.parse(annotations) };
  return { run: redactRun(kept, [...secrets, public_access_token ?? ""]), isTest };
}
