import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import type { Database } from "@/lib/store/database";
import { hashOf } from "@/lib/store/hash";
import { liveVersion } from "@/lib/store/queries/versions";
import { isCarriedOut, type Order, recordOf } from "./order";
import { goLive } from "./record-release";
import { requireUnmoved } from "./stop";

/** Dograh accepts any document id, so a patch with a missing or mistyped one would go live with an empty lookup. */
function enteredIds(files: string[], entered: string[] = []): string[] {
  for (const [index, file] of files.entries()) {
    if (!z.guid().safeParse(entered[index]).success) {
      throw new Refusal(`Upload ${file} to Dograh first, then enter the document's UUID (36 characters, with dashes).`);
    }
  }
  const ids = entered.slice(0, files.length);
  if (new Set(ids).size < ids.length) throw new Refusal("Each uploaded document has a UUID of its own.");
  return ids;
}

/** For an agent from files: the new version is live in Regraft alone, until a person carries its file to Dograh. */
export async function releaseAsFile(db: Database, order: Order): Promise<number> {
  const { agentId } = order;
  await order.actor.confirm?.();
  return db.$transaction(async (tx) => {
    const live = await liveVersion(tx, agentId);
    if (isCarriedOut(order, live)) return live.number;
    await requireUnmoved(tx, live, order.seenLive);
    const plan = await order.plan(tx, live, {
      workflowOf: ({ workflow }) => workflow,
      documentIds: async (files) => enteredIds(files, order.documentIds),
    });
    const { workflow, fixes } = plan;
    const number = live.number + 1;
    const next = { agentId, number, workflow, fixes, hash: hashOf(workflow) };
    await goLive(tx, live, next, recordOf(order, plan));
    return number;
  });
}
