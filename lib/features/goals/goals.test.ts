import { expect, test } from "vitest";
import { addCalls } from "@/lib/features/agents/add-files";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import {
  BOOKED,
  DESK_CALLS,
  deskCall,
  deskCallsFile,
  deskFiles,
  deskScript,
  HAPPY,
} from "@/test/fixtures/booking-desk";
import { fileOf } from "@/test/fixtures/graph-parts";
import { goalsDesk } from "@/test/harness/goals-desk";
import { OWNER, VIEWS } from "@/test/harness/views";
import { importGoals, moveGoal, removeGoal, saveGoal } from "./change-goals";

const BOOKS = ["books-a", "books-b", "books-c"];
const LEAVES = ["leaves-a", "leaves-b"];
const countsOf = ({ calls }) =>
  Object.fromEntries(Object.entries(calls).map(([outcome, { value }]) => [outcome, value]));

test("a suggested goal is counted on the stored calls with no model, and each number opens its calls", async () => {
  const desk = await goalsDesk();
  expect((await desk.view()).suggested.map(({ goal }) => goal)).toEqual([BOOKED]);
  expect(await desk.overview()).toMatchObject({
    shown: null,
    suggested: 1,
    traffic: { edges: { "welcome-booking": { value: 5 } } },
  });

  await saveGoal(desk.db, { agentId: desk.agentId, goal: BOOKED }, "Owner");
  expect(await desk.view()).toMatchObject({ suggested: [], uncounted: 7, staleCalls: 0 });
  await desk.addGoals();
  const { shown, traffic, uncounted } = await desk.overview();
  expect([uncounted, desk.model.requests.length]).toEqual([0, 0]);
  expect(await desk.opens(shown.calls.met)).toEqual(BOOKS);
  expect(await desk.opens(shown.calls.missed)).toEqual(LEAVES);
  expect(await desk.opens(shown.calls.not_applicable)).toEqual(["asks"]);
  expect(await desk.opens(traffic.edges["booking-goodbye"])).toEqual([...BOOKS, ...LEAVES]);
  expect(Object.keys(traffic.edges)).not.toContain("questions-goodbye");
  expect(Object.keys(traffic.left)).toEqual(["booking"]);
  expect(await desk.opens(traffic.left.booking)).toEqual(LEAVES);

  const { rows } = await VIEWS.calls(desk.db, { agentId: desk.agentId });
  expect(rows.find(({ simulated }) => simulated).goals).toEqual([{ name: BOOKED.name, outcome: "met" }]);
  const { goals } = await VIEWS.call(desk.db, { id: await desk.idOf("leaves-a") });
  expect(goals).toEqual([{ name: BOOKED.name, outcome: "missed" }]);
});

test("a question waits for a check, and its answers outlast a rename and a check that brings none", async () => {
  let answers = true;
  const desk = await goalsDesk({ script: (request) => (answers ? deskScript(request) : { content: "No comment." }) });
  const { db, agentId } = desk;
  const counts = async () => countsOf((await desk.view()).goals[0]);
  await desk.addGoals(HAPPY);
  expect([await counts(), desk.model.requests.length]).toMatchObject([{ inconclusive: 6, missed: 0 }, 0]);
  await desk.recheck();
  const answered = { met: 3, missed: 3, inconclusive: 0, not_applicable: 0 };
  expect(await counts()).toEqual(answered);

  await saveGoal(db, { agentId, goal: { ...HAPPY, name: "Glad" }, replaces: HAPPY.name }, "Owner");
  expect(await counts()).toEqual(answered);
  answers = false;
  await desk.recheck();
  expect(await counts()).toEqual(answered);
});

test("a long check counts the questions in its estimate, and sends nothing before a yes", async () => {
  const desk = await goalsDesk({ files: deskFiles([]) });
  await desk.addGoals(HAPPY);
  const calls = Array.from({ length: 201 }, (_, id) => deskCall("books", id, { context: { id } }));
  await addCalls(desk.db, desk.agentId, [deskCallsFile(calls)]);
  await desk.work();
  expect((await desk.view()).jobs[0].message).toContain("402 model requests");
  expect(desk.model.requests).toEqual([]);
});

test("what the workflow lacks is refused, and calls on a version that lacks it are never missed", async () => {
  const desk = await goalsDesk();
  const { db, agentId } = desk;
  await expect(desk.addGoals({ name: "Pay", met: { tool: "take_payment" } })).rejects.toThrow(
    'the workflow has no tool "take_payment". It has "book_slot".',
  );
  await desk.addGoals({ name: "Reach booking", met: { node: "Booking" } });
  await desk.publish({ without: "booking" });
  await addCalls(db, agentId, [deskCallsFile([deskCall("asks", "later")])]);
  await desk.work();
  const [goal] = (await desk.view()).goals;
  expect(goal.problem).toContain('no node "Booking"');
  expect([await desk.opens(goal.calls.missed), await desk.opens(goal.calls.inconclusive)]).toEqual([
    ["asks"],
    ["later"],
  ]);
  const { rows } = await VIEWS.timeline(db, { id: agentId });
  expect(rows.map((row) => [row.number, row.goal.met.value, row.goal.missed.value])).toEqual([
    [2, 0, 0],
    [1, 5, 1],
  ]);
  expect(await desk.opens(rows[1].goal.missed)).toEqual(["asks"]);
});

test("without its list of tools, an agent's goal may name one that its calls ran", async () => {
  const desk = await goalsDesk({ files: { ...deskFiles(DESK_CALLS), tools: undefined } });
  expect((await VIEWS.goalChoices(desk.db, { agentId: desk.agentId })).tool).toEqual([["book_slot", "book_slot"]]);
  await expect(desk.addGoals({ name: "Typo", met: { tool: "book_slit" } })).rejects.toThrow("book_slit");
  await desk.addGoals(BOOKED);
  expect(countsOf((await desk.view()).goals[0])).toMatchObject({ met: 3, missed: 2, inconclusive: 0 });
});

test("goals are imported whole or not at all, ordered and removed, and the audit log has each change", async () => {
  const desk = await goalsDesk();
  const { db, agentId } = desk;
  const goals = async () => (await desk.view()).goals.map(({ goal }) => goal);
  const bring = (list) => importGoals(db, agentId, fileOf("goals.json", list), "Owner");
  await desk.addGoals({ ...BOOKED, met: { node: "goodbye" } });
  await expect(bring([HAPPY, { name: "Lost", met: { node: "nowhere" } }])).rejects.toThrow(
    /goals\.json.*goal 2 \("Lost"\).*no node "nowhere"/,
  );
  expect(await goals()).toHaveLength(1);
  await bring([HAPPY, BOOKED]);
  expect(await goals()).toEqual([BOOKED, HAPPY]);
  await expect(desk.addGoals({ ...BOOKED, name: "happy" })).rejects.toThrow("Another goal is called");
  await moveGoal(db, { agentId, name: HAPPY.name, place: 0 }, "Owner");
  await bring([BOOKED]);
  const { shown } = await desk.overview();
  expect(shown.goal).toEqual(HAPPY);
  await removeGoal(db, agentId, HAPPY.name, "Owner");
  expect(await desk.opens({ ...shown.calls.inconclusive, value: 0 })).toEqual([]);

  const events = await db.auditEvent.findMany({ where: { agentId }, orderBy: { id: "asc" } });
  expect(events.map(({ summary }) => summary.split(" ")[0])).toEqual(["Added", "Imported", "Moved", "Removed"]);
  expect((await db.agent.findFirst()).revision).toBe(4);
});

test("a deleted call leaves every figure", async () => {
  const desk = await goalsDesk();
  await desk.addGoals(BOOKED, HAPPY);
  await desk.recheck();
  const callId = await desk.idOf("leaves-a");
  await deleteChosenCalls(desk.db, [callId], OWNER);
  const { goals, traffic } = await desk.overview();
  for (const count of [goals[0].calls.missed, traffic.left.booking])
    expect(await desk.opens(count)).toEqual(["leaves-b"]);
  expect(await desk.opens(goals[1].calls.missed)).toEqual(["asks", "leaves-b"]);
  expect(await desk.db.reading.count({ where: { callId } })).toBe(0);
});
