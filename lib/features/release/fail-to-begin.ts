import { Refusal } from "@/lib/base/refusal";
import { asDograhError } from "@/lib/dograh/dograh-error";
import type { Keys } from "@/lib/store/database";
import { liveVersion } from "@/lib/store/queries/versions";
import type { Order } from "./order";
import { reportFailure } from "./record-release";
/** Puts Dograh's failure before the first write to the workflow on record, and tells whoever asked. */
export async function failToBegin({ db }: Keys, { agentId, actor, why = "" }: Order, error: unknown): Promise<never> {
  const { message } = asDograhError(error);
  const { number } = await liveVersion(db, agentId);
  const problem = `The release did not begin. ${message} v${number} was live when Dograh last answered.`;
  const attempt = { by: actor.name, automatic: actor.automatic ?? false, why, evidence: actor.evidence ?? {} };
  await db.$transaction((tx) => reportFailure(tx, agentId, attempt, problem));
  throw new Refusal(problem);
}
