import { required } from "@/lib/base/invariant";
import { seal } from "@/lib/base/secret";
import { queueEdit } from "@/lib/features/repair/queue-edit";
import type { Keys } from "@/lib/store/database";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import { goalKey, goalLabel } from "@/lib/store/queries/labels/label-keys";
import { liveVersion } from "@/lib/store/queries/versions";
import type { FakeDograh } from "@/test/fakes/dograh";
import { newAgent } from "@/test/fakes/dograh-store";
import { biggestAgent } from "./fill-store";
import { GOALS } from "./seed-goals";
import { seedTests } from "./seed-tests";

/** The ids that stand in addresses. Of a list, each round takes the next. */
export type Subjects = Record<string, string | string[]> & { AGENT: string; OPEN: string[] };

/** Finds what to ask about on the biggest agent, and gives it an edit to replay, a saved draft and a Dograh. */
export async function prepareSubjects({ db, secret }: Keys, dograh: FakeDograh): Promise<Subjects> {
  const agentId = await biggestAgent(db);
  const { repairId, caseId, repair } = await db.replay.findFirstOrThrow({
    where: { repair: { failure: { agentId } } },
    orderBy: { id: "asc" },
    include: { repair: true },
  });
  const candidate = await db.candidate.findFirstOrThrow({ where: { generation: { repairId } } });
  const call = await db.call.findFirstOrThrow({ where: { agentId, status: "wrong" } });
  const open = await db.failure.findMany({
    where: { agentId, ...OPEN_FAILURE, id: { not: required(repair.failureId, "the failure") }, repairs: { some: {} } },
    orderBy: { firstSeen: "desc" },
  });

  const live = await liveVersion(db, agentId);
  const nodes = live.workflow.nodes.map((node) =>
    node.type === "globalNode" ? { ...node, data: { ...node.data, prompt: `${node.data.prompt} Be brief.` } } : node,
  );
  const workflow = { ...live.workflow, nodes };
  const sealedDraft = seal(secret, JSON.stringify(newAgent(live.agentName, workflow).versions[0]));
  const done = { sealedWorkflow: "", hash: "", fixes: "[]", release: "{}", keepDraft: true, dropKeys: false };
  const intent = await db.releaseIntent.create({
    data: { agentId, expected: live.number, published: live.number, sealedDraft, ...done },
  });

  const links = await db.dograhLink.findMany({ include: { agent: true } });
  for (const { workflowId, agent } of links) dograh.agents.set(workflowId, newAgent(agent.name, live.workflow));
  await db.connection.updateMany({ data: { url: dograh.url } });
  const goal = required(GOALS.at(-1), "a goal");
  return {
    ...(await seedTests({ db, secret }, agentId)),
    AGENT: agentId,
    FAILURE: required(repair.failureId, "the failure"),
    OPEN: open.map(({ id }) => id),
    GOAL: goalKey(goal),
    LABEL: goalLabel(goal, "met"),
    REPAIR: repairId,
    CANDIDATE: candidate.id,
    CALL: String(call.id),
    CASE: caseId,
    EDIT: await queueEdit(db, agentId, { file: "edited.json", workflow }, false),
    INTENT: intent.id,
    DOCUMENT: (await db.document.findFirstOrThrow()).name,
    CONNECTION: required(links[0], "a connected agent").connectionId,
  };
}
