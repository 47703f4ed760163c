import { chores as alerting } from "@/lib/features/alerts/feature";
import { chores } from "@/lib/features/automation/feature";
import { savePolicy } from "@/lib/features/automation/policy";
import { DEFAULT_POLICY } from "@/lib/features/automation/rules";
import { liveVersion } from "@/lib/store/queries/versions";
import { CALLS, priceCall, SHOP_MODELS } from "@/test/fixtures/bike-shop";
import { connectShop } from "./connected-shop";
import { openWorkshop } from "./workshop";

const WORKS = ["Flat repair", "Chain replacement", "Wheel truing", "Brake bleed"];

export const rightCalls = (length) => Array.from({ length }, (_, index) => priceCall("", WORKS[index % 4]));
export const wrongCalls = (length, work = "Flat repair") => Array.from({ length }, () => priceCall("", work, 999));

export const ranOn = (llm_model = SHOP_MODELS.agentModel, llm_provider = "openai") => ({
  initial_context: { runtime_configuration: { llm_provider, llm_model } },
});

/** Rules that the shop's few calls can meet. */
export const LENIENT = { ...DEFAULT_POLICY, repairs: true, promotes: true, minConfidence: 90, minRealCalls: 13 };

/** The connected shop, whose chores run only on `turn()`, so that a test decides what happens in between. */
export async function automatedShop({ calls = [...CALLS, ...rightCalls(8)], run = ranOn(), script } = {}) {
  const workshop = await openWorkshop(script);
  const { db, keys, work } = workshop;
  const prepare = ({ addCall }) => calls.map((call) => addCall(call, run));
  const shop = await connectShop(workshop, { calls: [], prepare });
  const { agentId } = shop;
  async function turn(times = 1) {
    for (let done = 0; done < times; done++) {
      for (const chore of [...chores, ...alerting]) await chore.run(keys, new AbortController().signal);
      if ((await db.job.count({ where: { status: "queued" } })) > 0) await work();
    }
  }
  return {
    ...workshop,
    ...shop,
    turn,
    allow: (changes = {}) => savePolicy(db, { agentId, ...LENIENT, ...changes }, "Owner"),
    async arrive(made) {
      for (const call of made) shop.addCall(call, run);
      await shop.sync();
    },
    number: async () => (await liveVersion(db, agentId)).number,
    /** That of the latest promotion. */
    watch: () =>
      db.watch.findFirst({
        where: { version: { release: { candidateId: { not: null } } } },
        orderBy: { version: { number: "desc" } },
      }),
  };
}
