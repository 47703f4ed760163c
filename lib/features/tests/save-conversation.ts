import type { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import type { Call } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import { scenarioFromCall } from "@/lib/engine/converse/scenario-from-call";
import { problemWith } from "@/lib/engine/workflow/conditions";
import { requireAsk } from "@/lib/features/ask/asks";
import { callOf } from "@/lib/features/ask/converse";
import type { Database, Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { findCheckedCalls } from "@/lib/store/queries/calls";
import { changeScenarios } from "@/lib/store/queries/scenarios";
import { liveSubject } from "./save-scenarios";
import { storedForm } from "./stored-form";
import type { conversationSchema } from "./test-schemas";

type Asked = z.infer<typeof conversationSchema>;

/** `from` is the stored call whose deletion takes the scenario with it. */
type Conversation = { agentId: string; call: Call; verdicts: Verdict[]; from: string | undefined };

async function conversationOf(db: Queries, asked: Asked): Promise<Conversation> {
  if ("askId" in asked) {
    const { agentId, answers, callName } = await requireAsk(db, asked.agentId, asked.askId);
    const { turns = [], verdicts = [] } = answers[asked.side] ?? {};
    return { agentId, call: callOf("asked", turns), verdicts, from: callName ?? undefined };
  }
  const row = await db.call.findUnique({ where: { id: asked.callId }, select: { agentId: true, name: true } });
  const [checked] = await findCheckedCalls(db, { id: asked.callId });
  if (!row || !checked) throw new Refusal("This call no longer exists.");
  const verdicts = checked.findings.map(({ verdict }) => verdict);
  return { agentId: row.agentId, call: checked.call, verdicts, from: row.name };
}

/** Saves a call, or one side of a conversation in Ask, and answers with the scenario's page. */
export async function saveConversation(db: Database, asked: Asked): Promise<string> {
  const { name, form } = asked;
  const { agentId, call, verdicts, from } = await conversationOf(db, asked);
  const subject = await liveSubject(db, agentId, [{ name, from }]);
  const { goals } = await setupOf(db, agentId);
  const wrongTurns = verdicts.flatMap(({ outcome }, turn) => (outcome === "fail" ? turn : []));
  const drawn = scenarioFromCall({ ...subject, goals }, call, { name, form, wrongTurns });
  // An older call may have used a tool that the live version no longer has.
  const expect = drawn.expect?.filter((each) => !problemWith(each, subject.workflow, subject.tools));
  const scenario = storedForm({ ...drawn, expect, from });
  return db.$transaction(async (tx) => {
    // Its call's deletion may have been carried out meanwhile, and would not come round again.
    await conversationOf(tx, asked);
    await changeScenarios(tx, agentId, (before) => [...before, { scenario }]);
    const { id } = await tx.scenario.findFirstOrThrow({ where: { agentId, name: scenario.name } });
    return `/agents/${agentId}/tests?scenario=${id}`;
  });
}
