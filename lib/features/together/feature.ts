import { findCombination } from "@/lib/features/release/combination";
import { editView } from "@/lib/features/review/edit-view";
import type { Chore } from "@/lib/features/shared/chore";
import { id, view } from "@/lib/features/shared/view";
import { passedView } from "./passed-view";
import { promoteTogether } from "./promote-together";
import { finishPuttingBack, putBack } from "./put-back";
import { replayTogether } from "./replay-together";
import { undoneView } from "./undone-view";

export const views = {
  edit: view({ need: "view", idIs: "repairId" }, { id }, async (db, params) => {
    const edit = await editView(db, params);
    return edit && { ...edit, combination: await findCombination(db, params.id) };
  }),
  passed: view({ need: "view" }, { agentId: id }, passedView),
  undone: view({ need: "view", lists: true }, { agentId: id.optional() }, undoneView),
};

export const services = { promoteTogether, putBack, replayTogether };

export const chores: Chore[] = [{ name: "putting back", everyMs: 1_000, run: finishPuttingBack }];
