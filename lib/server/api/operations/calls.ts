import { z } from "zod";
import { required } from "@/lib/base/invariant";
import { LIMITS } from "@/lib/base/limits";
import { plainCallSchema } from "@/lib/engine/calls/plain-call";
import { GOAL_OUTCOMES } from "@/lib/engine/workflow/goals";
import { addCalls } from "@/lib/features/agents/add-files";
import type { CallGoal } from "@/lib/features/calls/call-goals";
import { goalsOfCalls } from "@/lib/features/calls/call-goals";
import { NEWEST_FIRST, onPage } from "@/lib/features/calls/calls-view";
import { listFindings } from "@/lib/features/calls/list-findings";
import { id, masked, pageParams, pageSchema, readPage, time } from "@/lib/server/api/fields";
import { operation } from "@/lib/server/api/operation";
import type { Call, Prisma } from "@/lib/store/generated/client";
import { CallStatus } from "@/lib/store/generated/enums";
import { stored } from "@/lib/store/stored/stored";
import { agentExists } from "./agents";

const sentSchema = z.strictObject({
  calls: z
    .array(z.union([plainCallSchema, z.looseObject({}).describe("A run as Dograh's API gives it.")]))
    .min(1)
    .max(LIMITS.apiCalls.count),
});

const receiptSchema = z.object({
  added: z.int(),
  duplicates: z.int().describe("Calls that were stored before."),
  skipped: z.int().describe("Calls that could not be read. `problems` says why."),
  problems: z.array(masked),
});

/** Programs know these five, so a call that is partly checked is `correct` here, with a field that says so. */
const statusSchema = z.enum(CallStatus).exclude(["partly_checked"]);

const callSchema = z.object({
  id: z.int(),
  agentId: id,
  name: z.string().describe("The id that the call was sent with."),
  status: statusSchema.describe("`correct` means that all that was checked was right."),
  partlyChecked: z.boolean().describe("True for a `correct` call in which some claims were left unchecked."),
  simulated: z.boolean(),
  startedAt: time,
  goals: z
    .array(z.object({ name: z.string(), outcome: z.enum(GOAL_OUTCOMES) }))
    .describe("One for each of the agent's goals, in their order."),
});

function callJson(call: Call, goals: CallGoal[]): z.input<typeof callSchema> {
  const { status, startedAt } = call;
  const partlyChecked = status === "partly_checked";
  return {
    ...call,
    status: partlyChecked ? "correct" : status,
    partlyChecked,
    goals,
    startedAt: startedAt.toISOString(),
  };
}

const findingSchema = z.object({
  level: z.enum(["serious", "doubt", "minor"]).describe("Only a serious one makes the turn a wrong answer."),
  failureType: z.string().nullable(),
  words: masked.nullable().describe("The words of the reply that it is about."),
  tool: z.string().nullable().describe("The name of the function whose call it is about."),
  subject: masked.nullable().describe("The rule that was broken, or the tool that was misused."),
  truth: masked.nullable(),
  citation: masked.nullable(),
  source: z.object({ name: z.string(), place: masked.nullable() }).nullable(),
  reasoning: masked,
  foundBy: z.enum(["values", "model", "person"]),
});

const turnSchema = z.object({
  caller: masked.nullable(),
  reply: masked,
  verdict: z
    .object({
      outcome: z.enum(["pass", "fail", "inconclusive"]),
      checked: z.boolean().describe("False for a pass in which there was nothing to check."),
      failureType: z.string().nullable(),
      truth: masked.nullable(),
      reasoning: masked,
      speakingNode: z.string(),
      rootNode: z.string().nullable(),
      failureId: id.nullable(),
      findings: z.array(findingSchema).describe("The worst first. The fields beside it describe that one."),
      unchecked: z.array(masked).describe("What the reply claims and no judge checked."),
    })
    .nullable()
    .describe("Null until the call is checked."),
});

export const CALL_OPERATIONS = {
  sendCalls: operation(
    {
      method: "POST",
      path: "/agents/{agentId}/calls",
      summary: "Send calls to be checked. A call that is sent twice is stored once",
      guard: { need: "design" },
      params: { agentId: id },
      body: sentSchema,
      bodyBytes: LIMITS.apiCalls.bytes,
      result: receiptSchema,
    },
    async ({ db }, { agentId }, { calls }) =>
      (await agentExists(db, agentId))
        ? addCalls(db, agentId, [{ name: "calls", bytes: Buffer.from(JSON.stringify(calls)) }])
        : null,
  ),
  listCalls: operation(
    {
      method: "GET",
      path: "/agents/{agentId}/calls",
      summary: "List an agent's calls, newest first",
      guard: { need: "view" },
      params: {
        agentId: id,
        status: statusSchema.optional(),
        name: z
          .string()
          .regex(/^[^\0]*$/, "This is not a name")
          .optional(),
        ...pageParams,
      },
      result: pageSchema(callSchema),
    },
    async ({ db }, { page, perPage, status, ...others }) => {
      const where: Prisma.CallWhereInput = {
        ...others,
        status: status === "correct" ? { in: [status, "partly_checked"] } : status,
      };
      if (!(await agentExists(db, others.agentId))) return null;
      return readPage({ page, perPage }, await db.call.count({ where }), async (window) => {
        const calls = await db.call.findMany({ where: await onPage(db, where, window), orderBy: NEWEST_FIRST });
        const goalsOf = await goalsOfCalls(
          db,
          others.agentId,
          calls.map(({ id }) => id),
        );
        return calls.map((call) => callJson(call, goalsOf(call.id)));
      });
    },
  ),
  getCall: operation(
    {
      method: "GET",
      path: "/calls/{callId}",
      summary: "Read a call, with the verdict on each turn",
      guard: { need: "view" },
      params: {
        callId: z.coerce
          .number()
          .int()
          .min(0)
          .max(2 ** 31 - 1),
      },
      result: callSchema.extend({ turns: z.array(turnSchema) }),
    },
    async ({ db }, { callId }) => {
      const call = await db.call.findUnique({ where: { id: callId }, include: { transcript: true, verdicts: true } });
      if (!call?.transcript) return null;
      const { turns } = stored("call", call.transcript.body);
      const verdicts = new Map(
        call.verdicts.map(({ turn, finding, failureId }) => {
          const { verdict, speakingNode, blame } = stored("finding", finding);
          const listed = listFindings(verdict, required(turns[turn], "the turn"));
          return [turn, { ...verdict, ...listed, speakingNode, rootNode: blame?.cause.node ?? null, failureId }];
        }),
      );
      return {
        ...callJson(call, (await goalsOfCalls(db, call.agentId, [callId]))(callId)),
        turns: turns.map((turn, index) => ({ ...turn, verdict: verdicts.get(index) ?? null })),
      };
    },
  ),
};
