import { addAgent } from "@/lib/features/agents/add-files";
import { checkAgain } from "@/lib/features/calls/start-check";
import { saveGoal } from "@/lib/features/goals/change-goals";
import { decideRules } from "@/lib/features/goals/change-rules";
import { labelCalls } from "@/lib/features/goals/label-calls";
import { hashOf } from "@/lib/store/hash";
import { addVersion, liveVersion } from "@/lib/store/queries/versions";
import { deskFiles, deskScript, deskWorkflow } from "@/test/fixtures/booking-desk";
import { VIEWS } from "./views";
import { openWorkshop } from "./workshop";

export const recount = (keys) => labelCalls.run(keys, new AbortController().signal);

/** The booking desk with its calls checked. Stored calls are counted again only by `recount` and the steps that say so. */
export async function goalsDesk({ script = deskScript, files = deskFiles() } = {}) {
  const workshop = await openWorkshop(script);
  const { db, keys, work, model } = workshop;
  const { agentId } = await addAgent(db, files);
  await work();
  model.requests.length = 0;
  const view = () => VIEWS.goals(db, { id: agentId });
  const rule = async (text) => (await view()).promptRules.find((each) => each.text === text);

  return {
    ...workshop,
    agentId,
    view,
    rule,
    overview: (params) => VIEWS.goalsOverview(db, { id: agentId, ...params }),
    idOf: async (name) => (await db.call.findFirstOrThrow({ where: { agentId, name } })).id,
    async addGoals(...goals) {
      for (const goal of goals) await saveGoal(db, { agentId, goal }, "Owner");
      await recount(keys);
    },
    decide: async (text, state, reworded) =>
      decideRules(db, { agentId, keys: [(await rule(text)).key], state, text: reworded }, "Owner"),
    async recheck() {
      await checkAgain(db, agentId);
      await work();
    },
    async publish(changes) {
      const workflow = deskWorkflow(changes);
      const number = (await liveVersion(db, agentId)).number + 1;
      await addVersion(db, { agentId, number, workflow, hash: hashOf(workflow), fixes: [] });
    },
    /** The names of the calls that a number opens, of which there must be as many as it says. */
    async opens({ value, href }) {
      const params = Object.fromEntries(new URL(href, "http://regraft.test").searchParams);
      const isRows = href.startsWith("/statistics");
      const { rows, paging } = await (isRows
        ? VIEWS.statisticsRows(db, params)
        : VIEWS.calls(db, { agentId, ...params }));
      if (paging.total !== value) throw new Error(`${href} lists ${paging.total} calls for the number ${value}.`);
      return rows.map((row) => row.name ?? row.cells[2]).sort();
    },
  };
}
