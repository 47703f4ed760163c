import { Refusal } from "@/lib/base/refusal";
import { otherChanges } from "@/lib/dograh/other-changes";
import { carriedInto } from "@/lib/dograh/publish/carry";
import { keyProblem, keysAtRisk, personsDraft, planRelease } from "@/lib/dograh/publish/plan-release";
import { changesBetween } from "@/lib/dograh/publish/publish-workflow";
import { withKeptModel, withoutLostKeys } from "@/lib/dograh/secrets/masks";
import type { Versions } from "@/lib/dograh/versions";
import type { FieldChange } from "@/lib/engine/workflow/diff";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { withAttachedNames } from "@/lib/features/shared/attached-names";
import type { Queries } from "@/lib/store/database";
import type { Order } from "./order";
import { contentHash } from "./record-versions";
import { requireAccepted, Stopped } from "./stop";

const RUNS_ON_DRAFTS_MODEL =
  "A draft changes a model key, and Dograh cannot get the live one back. Callers will be answered with the draft's model settings, which nobody has replayed.";
const DRAFT_LOSES_MODEL =
  "A draft has model settings with a key that Dograh cannot carry over. The draft comes back with the live ones instead.";

/** `hash` is of what goes live. */
type Slot = { swapsModel: boolean; hash: string };

/** Stops for what Dograh's one draft slot would cost a person: their draft, or a key. */
export async function checkSlot(db: Queries, seen: Versions, workflow: Workflow, order: Order): Promise<Slot> {
  const { agentId, keepDraft, carryIntoDraft, dropKeys } = order;
  const live = seen.live.version_number;
  const unchanged = `Nothing was changed, and v${live} is live.`;
  const { wanted: planned } = planRelease(workflow, seen.live, seen.live);
  const theirs = personsDraft(seen, planned);
  if (theirs && !keepDraft && !carryIntoDraft) {
    const { merged, clashes } = carriedInto(theirs, seen.live, planned);
    const named = (changes: FieldChange[]): Promise<FieldChange[]> =>
      withAttachedNames(db, { agentId, workflow }, undefined, changes);
    throw new Stopped(`Someone has an unpublished draft in Dograh, which publishing would overwrite. ${unchanged}`, {
      kind: "draft",
      live,
      changes: await named(changesBetween(seen.live, theirs)),
      others: otherChanges(seen.live, theirs),
      carried: merged ? await named(changesBetween(theirs, { ...theirs, workflow_json: merged })) : [],
      clashes,
    });
  }
  const wanted = withKeptModel(planned, seen.draft ?? seen.live);
  const draft = theirs && withKeptModel(theirs, wanted);
  const swapsModel = wanted !== planned || draft !== theirs;
  if (swapsModel) {
    if (order.to === undefined) throw new Refusal(`${keyProblem("the model settings")} ${unchanged}`);
    requireAccepted([wanted === planned ? DRAFT_LOSES_MODEL : RUNS_ON_DRAFTS_MODEL], live, order.accepted);
  }
  const places = keysAtRisk(seen, wanted, draft);
  if (places.length > 0 && !dropKeys) {
    const message = `Dograh never shows a key again, and this release would lose ${places.join(" and ")}. ${unchanged}`;
    throw new Stopped(message, { kind: "keys", live, places });
  }
  return {
    swapsModel,
    hash: contentHash(withoutLostKeys(wanted, seen.draft ?? seen.live).workflow_json),
  };
}
