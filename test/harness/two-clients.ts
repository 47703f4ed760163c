import { createToken } from "@/lib/features/accounts/tokens";
import { promote } from "@/lib/features/release/promote";
import { replayEdit } from "@/lib/features/repair/run-edit";
import { importScenarios } from "@/lib/features/tests/save-scenarios";
import { startRun } from "@/lib/features/tests/start-run";
import { startJob } from "@/lib/store/queue/jobs";
import { workflowFile } from "@/test/fixtures/bike-shop";
import { scenariosFile, TUNE_UP } from "@/test/fixtures/shop-scenarios";
import { connectShop } from "./connected-shop";
import { cookieIn, serve } from "./served";
import { OWNER } from "./views";
import { openWorkshop } from "./workshop";

const ROLES = ["viewer", "designer", "admin"];

/** The second agent's fix is recalled in the first, and each is probed for the other's failure. */
async function entangle(db, ours, theirs) {
  const { body } = await db.candidate.findUniqueOrThrow({ where: { id: ours.candidateId } });
  const { agentId, repairId, name: agentName } = theirs;
  const origin = { ruleId: "rule", agentId, agentName, repairId, sharedTraits: [] };
  const recalled = JSON.stringify({ ...JSON.parse(body), fromMemory: true, origin });
  await db.candidate.update({ where: { id: ours.candidateId }, data: { body: recalled } });
  for (const [fixed, probed] of [
    [ours, theirs],
    [theirs, ours],
  ]) {
    const agent = { connect: { id: probed.agentId } };
    await startJob(db, { kind: "same_shape", fixedFailureId: fixed.failureId, agent });
  }
}

/**
 * Two clients with a repaired agent each, and signed-in people of every role for all agents and for the first client,
 * beside the second client's admin. `ours` holds the first agent's ids.
 */
export async function twoClients() {
  const workshop = await openWorkshop();
  const { db, keys } = workshop;
  async function addClient(client, shop) {
    const { agentId, failureId } = shop;
    const name = `Agent of ${client}`;
    await db.agent.update({ where: { id: agentId }, data: { client, name } });
    const { survivor } = await workshop.repair(shop);
    const { failure, repair } = await shop.view();
    const ids = { candidateId: survivor.id, repairId: repair.id, jobId: repair.job.id, callId: failure.example.callId };
    return { ...ids, agentId, failureId, caseId: repair.round.cases[0].id, client, name };
  }
  const connected = await connectShop(workshop);
  const theirs = await addClient("Second client", connected);
  const ours = await addClient("First client", await workshop.addShop());
  await promote(keys, { candidateId: ours.candidateId, seenLive: 1 }, OWNER);
  const editId = await replayEdit(db, ours.agentId, workflowFile({ prompt: "Answer questions about prices." }));
  await importScenarios(db, ours.agentId, scenariosFile(TUNE_UP), "keep");
  const testRunId = await startRun(keys, ours.agentId, { on: "live" }, "Owner");
  await entangle(db, ours, theirs);

  const server = await serve(keys);
  const accesses = [
    ...[null, ours.client].flatMap((client) => ROLES.map((role) => ({ role, client }))),
    { role: "admin", client: theirs.client },
  ];
  const people = [OWNER];
  for (const [index, access] of accesses.entries())
    people.push(await db.user.create({ data: { ...access, name: `Person ${index}`, email: `${index}@example.com` } }));
  const signedIn = [];
  for (const person of people) {
    const { role, client } = person;
    const token = await createToken(keys, { name: "Token", role: role === "owner" ? "admin" : role, client }, person);
    signedIn.push({ role, client, token, cookie: cookieIn(await server.sessions.start(person.id)) });
  }
  return {
    ...workshop,
    ...server,
    ours: {
      ...ours,
      editId,
      testRunId,
      resultId: (await db.testResult.findFirstOrThrow()).id,
      documentId: (await db.document.findFirst({ where: { agentId: ours.agentId } })).id,
      connectionId: connected.connectionId,
      userId: people[1].id,
    },
    theirs,
    people: signedIn,
  };
}
