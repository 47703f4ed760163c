import { keyProblem, keysAtRisk, personsDraft, planRelease } from "@/lib/dograh/publish/plan-release";
import { changesBetween } from "@/lib/dograh/publish/publish-workflow";
import { withoutLostKeys } from "@/lib/dograh/secrets/masks";
import type { Versions } from "@/lib/dograh/versions";
import { Refusal } from "@/lib/server/refusal";
import type { Workflow } from "@/lib/workflow/schema";
import type { Order } from "./order";
import { Stopped } from "./stop";

/** Stops for what Dograh's one draft slot would cost a person: their draft, or a key. */
export function checkSlot(seen: Versions, workflow: Workflow, { keepDraft, dropKeys }: Order): void {
  const live = seen.live.version_number;
  const unchanged = `Nothing was changed, and v${live} is live.`;
  const { wanted } = planRelease(workflow, seen.live, seen.live);
  const draft = personsDraft(seen, wanted);
  if (draft && !keepDraft) {
    throw new Stopped(`Someone has an unpublished draft in Dograh, which publishing would overwrite. ${unchanged}`, {
      kind: "draft",
      live,
      changes: changesBetween(seen.live, draft),
    });
  }
  const emptied = withoutLostKeys(wanted, seen.draft ?? seen.live);
  const needed = keysAtRisk(seen, emptied, draft && withoutLostKeys(draft, emptied));
  if (needed.length > 0) throw new Refusal([...needed.map(keyProblem), unchanged].join(" "));
  const places = keysAtRisk(seen, wanted, draft);
  if (places.length > 0 && !dropKeys) {
    const message = `Dograh never shows a key again, and this release would lose ${places.join(" and ")}. ${unchanged}`;
    throw new Stopped(message, { kind: "keys", live, places });
  }
}
