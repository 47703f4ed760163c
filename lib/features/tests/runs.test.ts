import { expect, it } from "vitest";
import { MANNERS } from "@/lib/engine/converse/manners";
import { promote } from "@/lib/features/release/promote";
import { startRepair } from "@/lib/features/repair/start-repair";
import { setRecipient } from "@/lib/store/queries/recipients";
import { endJob } from "@/lib/store/queue/jobs";
import { writeSettings } from "@/lib/store/settings/settings";
import {
  BRAKES,
  FLAT_REPAIR,
  ORDER,
  orderCall,
  scenarioScript,
  scenariosFile,
  TUNE_UP,
} from "@/test/fixtures/shop-scenarios";
import { connectShop } from "@/test/harness/connected-shop";
import { moveElsewhere } from "@/test/harness/elsewhere";
import { scoresOf, testedShop } from "@/test/harness/tested-shop";
import { OWNER, VIEWS } from "@/test/harness/views";
import { eventually, openWorkshop } from "@/test/harness/workshop";
import { fileTry } from "./file-try";
import { estimateRun } from "./plan-run";
import { importScenarios } from "./save-scenarios";
import { MOST_RUNS, resumeRun, startRun } from "./start-run";

const asks = (request, words) => JSON.stringify(request.messages).includes(words);

it("plays each scenario several times, a caller in each manner, and shows what the tries cover", async () => {
  const { play, tab, resultView, model, keys, agentId } = await testedShop([FLAT_REPAIR, TUNE_UP, BRAKES]);
  expect((await tab()).coverage.covered).toEqual([]);
  expect(await estimateRun(keys, agentId, { on: "live" })).toMatchObject({ scenarios: 3, tries: 12, fits: true });
  expect(model.requests).toEqual([]);

  const run = await play();
  expect(scoresOf(run)).toEqual({ "Tune-up": "fail 0/3", "Flat repair": "pass 3/3", Brakes: "pass 6/6" });
  expect(run.job.spend.requests).toBe(model.requests.length);
  const [failed, , brakes] = run.results;
  expect((await resultView(failed)).open.verdicts[1]).toMatchObject({ outcome: "fail", truth: "$85" });
  expect((await resultView(brakes)).tries.map(({ manner }) => manner)).toEqual(Object.keys(MANNERS));
  expect(model.requests.some((request) => asks(request, MANNERS.hurried))).toBe(true);

  const { counts, coverage } = await tab();
  expect(counts).toMatchObject({ pass: 2, fail: 1 });
  expect(coverage.covered).toEqual(["welcome-prices"]);
  expect(coverage.uncovered.map(({ id }) => id)).toEqual(["welcome-parts", "prices-goodbye"]);
});

it("forgets the result of a scenario that is changed, and keeps the others' through a run of one", async () => {
  const { play, tab, add } = await testedShop([FLAT_REPAIR, TUNE_UP, BRAKES]);
  await play({ tries: 1 });
  await add({ ...TUNE_UP, says: ["How much is a wheel truing?"] });
  expect(scoresOf(await play({ scenarios: ["Brakes"], tries: 2 }))).toEqual({ Brakes: "pass 2/2" });
  expect((await tab()).scenarios.map(({ standing, last }) => [standing, last?.tries])).toEqual([
    ["pass", 1],
    ["not_run", undefined],
    ["pass", 2],
  ]);
});

it("counts dropped conversations and made-up tool answers, and holds neither against the agent", async () => {
  let strays = 1;
  const script = (request) =>
    asks(request, "You check a simulated caller") && strays-- > 0
      ? { content: '{"leftItsBrief": true}' }
      : scenarioScript(request);
  const calls = [orderCall("tyre", "I want to order a tyre.", "tyre", {})];
  const { play, resultView } = await testedShop([BRAKES, ORDER], { script, calls });
  const { results } = await play({ tries: 1 });
  expect((await resultView(results[0])).open).toMatchObject({ outcome: "pass", strayed: 1, written: 0 });
  expect((await resultView(results[1])).open).toMatchObject({ outcome: "pass", strayed: 0, written: 1 });
});

it("goes on after a restart without paying again for a finished try", async () => {
  let isHeld = true;
  const script = (request) => (isHeld && asks(request, "tune-up?") ? new Promise(() => {}) : scenarioScript(request));
  const { start, run, work, runView, model } = await testedShop([FLAT_REPAIR, TUNE_UP], { script });
  const id = await start();
  expect(await start()).toBe(id);
  const worker = run();
  await eventually(async () => expect((await runView(id)).tries.done).toBe(3));
  expect(scoresOf(await runView(id))).toEqual({ "Flat repair": "pass 3/3", "Tune-up": "waiting 0/3" });
  await worker.stop();

  isHeld = false;
  model.requests.length = 0;
  await work();
  expect(scoresOf(await runView(id))).toEqual({ "Flat repair": "pass 3/3", "Tune-up": "fail 0/3" });
  expect(model.requests.filter((request) => asks(request, "is a flat repair?"))).toEqual([]);
});

it("stops at the budget, leaves the rest inconclusive, and resumes once there is room", async () => {
  const { play, settings, model, db, keys, agentId, work, runView } = await testedShop([FLAT_REPAIR, BRAKES]);
  settings.limits.repair.requests = 12;
  await writeSettings(db, { limits: JSON.stringify(settings.limits) });
  expect(await estimateRun(keys, agentId, { on: "live" })).toMatchObject({ fits: false });
  const { run, job, results } = await play();
  expect(job).toMatchObject({ status: "failed", message: expect.stringContaining("12") });
  expect(results[0].standing).toBe("inconclusive");
  expect(run.counts.fail).toBe(0);

  await resumeRun(db, run.id);
  await work();
  expect(model.requests.length).toBeLessThanOrEqual(12);
  settings.limits.repair.requests = 1_000;
  await resumeRun(db, run.id);
  await work();
  expect(scoresOf(await runView(run.id))).toEqual({ "Flat repair": "pass 3/3", Brakes: "pass 6/6" });
});

it.each(["shop-agent", "mute"])("takes an outage of the model %s for no verdict", async (down) => {
  const script = (request) => (request.model === down ? { status: 401 } : scenarioScript(request));
  const run = await (await testedShop([FLAT_REPAIR], { script })).play();
  expect(scoresOf(run)).toEqual({ "Flat repair": "inconclusive 0/3" });
  expect([run.job.status, run.tries.done]).toEqual(["failed", 0]);
});

it("sends nothing to a host until it is allowed", async () => {
  const { play, model, settings, db, keys, agentId } = await testedShop([FLAT_REPAIR]);
  const host = await moveElsewhere(model, settings);
  await writeSettings(db, settings.models);
  expect(await estimateRun(keys, agentId, { on: "live" })).toMatchObject({ blockedHost: host });
  expect((await play()).job).toMatchObject({ status: "failed", message: expect.stringContaining(`${host} may not`) });
  expect(model.requests).toEqual([]);
  await setRecipient(db, { agentId, host, allowed: true }, "Owner");
  expect(scoresOf(await play())).toEqual({ "Flat repair": "pass 3/3" });
});

it("keeps a bounded list of runs, and will not resume one from before a change", async () => {
  const { start, db, tab, add } = await testedShop([FLAT_REPAIR]);
  let last: string;
  for (let count = 0; count <= MOST_RUNS.kept; count++) {
    last = await start();
    await endJob(db, last, "cancelled", null);
  }
  const { runs } = await tab();
  expect(runs).toHaveLength(MOST_RUNS.kept);
  expect(runs[0]).toMatchObject({ id: last, counts: { inconclusive: 1 } });
  await add(TUNE_UP);
  await expect(resumeRun(db, last)).rejects.toThrow("Start a new run");
  for (let tries = 1; tries <= MOST_RUNS.active; tries++) await start({ tries });
  await expect(start({ tries: 50 })).rejects.toThrow("have not ended");
});

it("plays Dograh's draft, where a condition on a node that it lacks is an error and no miss", async () => {
  const workshop = await openWorkshop(scenarioScript);
  const { db, keys, work } = workshop;
  const { agentId, saveDraft, live } = await connectShop(workshop);
  await importScenarios(db, agentId, scenariosFile(FLAT_REPAIR, { ...TUNE_UP, forbid: [{ node: "Parts" }] }), "keep");
  const start = () => startRun(keys, agentId, { on: "draft", tries: 1 }, "Owner");
  await expect(start()).rejects.toThrow("no draft");

  const { nodes, edges } = live().workflow_json;
  saveDraft({
    nodes: nodes.filter(({ id }) => id !== "parts"),
    edges: edges.filter(({ target }) => target !== "parts"),
  });
  const run = await start();
  await work();
  const view = await VIEWS.testRun(db, { id: agentId, run });
  expect(scoresOf(view)).toEqual({ "Tune-up": "error 0/0", "Flat repair": "pass 1/1" });
  expect(view.results[0].reason).toContain('no node "Parts"');
  expect((await VIEWS.tests(db, { id: agentId })).counts).toMatchObject({ not_run: 2 });
});

it("improves an agent with no calls: a failed try is repaired, and the patch is held to every scenario", async () => {
  const { db, keys, agentId, play, work, shopOf, add } = await testedShop([TUNE_UP]);
  const stale = (await play()).results[0];
  await add(FLAT_REPAIR);
  await expect(fileTry(db, { agentId, resultId: stale.id, number: 1 })).rejects.toThrow("Run this scenario again");
  const [failed, passed] = (await play()).results;
  await expect(fileTry(db, { agentId, resultId: passed.id, number: 1 })).rejects.toThrow("did not fail");

  const failureId = await fileTry(db, { agentId, resultId: failed.id, number: 1 });
  expect(await fileTry(db, { agentId, resultId: failed.id, number: 1 })).toBe(failureId);
  expect(await db.call.findMany()).toMatchObject([{ simulated: true, status: "wrong", due: 0 }]);
  const estimated = async () => (await VIEWS.estimate(db, { failureId })).spend.requests;
  const before = await estimated();
  await add(BRAKES);
  expect(await estimated()).toBeGreaterThan(before);

  await startRepair(db, failureId);
  await work();
  const { cases, candidates } = (await (await shopOf(agentId)).view()).repair.round;
  expect(cases.filter(({ purpose }) => purpose === "scenario").map(({ caller }) => caller)).toEqual(
    expect.arrayContaining(["Flat repair", "Brakes"]),
  );
  const { id: candidateId } = candidates.find(({ decision }) => decision.outcome === "survived");
  const patched = await play({ on: "patch", candidateId, tries: 1 });
  expect(patched.run.counts).toMatchObject({ pass: 3, fail: 0 });
  await promote(keys, { candidateId, seenLive: 1 }, OWNER);
  expect((await play({ tries: 1 })).run).toMatchObject({ title: "v2", counts: { pass: 3, fail: 0 } });
});

it("repairs a route that a scenario expects and the agent does not take", async () => {
  const script = (request) => {
    const edge = request.tools?.find((tool) => tool.function.name === "parts");
    if (!edge || !asks(request, "spare")) return scenarioScript(request);
    const isTold = /Parts/.test(request.messages[0].content) || edge.function.description.length > 40;
    return isTold
      ? { tool_calls: [{ type: "function", function: { name: "parts", arguments: "{}" } }] }
      : { content: "Hello!" };
  };
  const spares = { name: "Spares", says: ["I need a spare."], expect: [{ node: "Parts" }] };
  const { db, agentId, play, work, shopOf } = await testedShop([spares, FLAT_REPAIR], { script });
  const [failed] = (await play()).results;
  expect(failed).toMatchObject({ standing: "fail", reason: "The agent did not go on to the “Parts” node." });
  await startRepair(db, await fileTry(db, { agentId, resultId: failed.id, number: 1 }));
  await work();
  const { candidates } = (await (await shopOf(agentId)).view()).repair.round;
  const survivor = candidates.find(({ decision }) => decision.outcome === "survived");
  expect(survivor, JSON.stringify(candidates.map(({ patch, decision }) => [patch, decision.reason]))).toBeDefined();
  expect((await play({ on: "patch", candidateId: survivor.id })).run.counts).toMatchObject({ pass: 2 });
});
