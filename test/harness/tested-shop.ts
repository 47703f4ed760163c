import { importScenarios } from "@/lib/features/tests/save-scenarios";
import { startRun } from "@/lib/features/tests/start-run";
import { callsFile } from "@/test/fixtures/bike-shop";
import { newShopFiles, scenarioScript, scenariosFile } from "@/test/fixtures/shop-scenarios";
import { VIEWS } from "./views";
import { openWorkshop } from "./workshop";

/** A workshop whose shop has these scenarios, and no calls but those given. */
export async function testedShop(scenarios = [], { script = scenarioScript, calls = [] } = {}) {
  const workshop = await openWorkshop(script);
  const { db, keys, work } = workshop;
  const { agentId } = await workshop.addShop({ ...newShopFiles(), calls: calls.length > 0 ? [callsFile(calls)] : [] });
  const add = (...more) => importScenarios(db, agentId, scenariosFile(...more), "keep");
  await add(...scenarios);
  const start = (plan = {}) => startRun(keys, agentId, { on: "live", ...plan }, "Owner");
  const runView = (run) => VIEWS.testRun(db, { id: agentId, run });
  return {
    ...workshop,
    agentId,
    add,
    start,
    runView,
    tab: (params = {}) => VIEWS.tests(db, { id: agentId, ...params }),
    resultView: ({ id }, params = {}) => VIEWS.testResult(db, { agentId, result: id, ...params }),
    async play(plan) {
      const run = await start(plan);
      await work();
      return runView(run);
    },
  };
}

export const scoresOf = ({ results }) =>
  Object.fromEntries(results.map(({ name, standing, passed, tries }) => [name, `${standing} ${passed}/${tries}`]));
