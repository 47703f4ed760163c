import pLimit from "p-limit";
import { z } from "zod";
import type { Dograh } from "../connect";
import { asDograhError } from "../dograh-error";
import { redactRun } from "../secrets/redact";
import type { Folder } from "./folder";
import { type ListedRun, listedRunSchema } from "./list-runs";

const CONCURRENCY = 16;
/** A few runs that Dograh cannot serve must not block all others. More than this is an outage. */
const FAILURES_BORNE = 20;
/** Dograh marks a call complete before it saves the log. */
const LOG_WAIT_MS = 3_600_000;

/** Every field that is not named here is dropped, the public links among them. */
const runSchema = listedRunSchema.extend({
  workflow_id: z.number(),
  mode: z.string(),
  call_type: z.string().nullish(),
  public_access_token: z.string().nullish(),
  initial_context: z.unknown().optional(),
  logs: z.object({ realtime_feedback_events: z.array(z.unknown()).nullish() }).nullish(),
});

type Fetching = { dograh: Dograh; agent: number; folder: Folder; secrets: string[] };

export function runFile({ id }: ListedRun): string {
  return `.pull/runs/${id}.json`;
}

/** Saves each run that the folder lacks as it arrives, so that an interrupted pull resumes. */
export async function fetchRuns(
  fetching: Fetching,
  runs: ListedRun[],
  onProgress: (done: number, total: number) => void,
): Promise<{ fetched: number; failed: Set<number> }> {
  const { folder } = fetching;
  const wanted = runs.filter((run) => !folder.has(runFile(run)) && folder.state.withoutLog[run.id] !== null);
  const failed = new Set<number>();
  const fatal: unknown[] = [];
  let done = 0;
  await pLimit(CONCURRENCY).map(wanted, async (run) => {
    if (fatal.length > 0) return;
    await fetchRun(fetching, run)
      .catch((error: unknown) => {
        const { fault } = asDograhError(error);
        if (!["outage", "not_found"].includes(fault) || failed.add(run.id).size > FAILURES_BORNE) throw error;
      })
      .catch((error: unknown) => fatal.push(error));
    onProgress(++done, wanted.length);
  });
  if (fatal.length > 0) throw fatal[0];
  return { fetched: wanted.length - failed.size, failed };
}

async function fetchRun({ dograh, agent, folder, secrets }: Fetching, listed: ListedRun): Promise<void> {
  // Dograh serves a run under any workflow's path.
  const ownRun = runSchema.refine(({ workflow_id }) => workflow_id === agent);
  const { public_access_token, ...run } = await dograh.get(`/workflow/${agent}/runs/${listed.id}`, ownRun);
  const { withoutLog } = folder.state;
  if (run.logs?.realtime_feedback_events?.length) {
    delete withoutLog[run.id];
    const redacted = redactRun(run, [...secrets, public_access_token ?? ""]);
    return folder.write(runFile(listed), `${JSON.stringify(redacted)}\n`);
  }
  const since = withoutLog[run.id] ?? Date.now();
  withoutLog[run.id] = Date.now() - since > LOG_WAIT_MS ? null : since;
}
