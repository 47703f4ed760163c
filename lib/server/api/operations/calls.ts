import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { plainCallSchema } from "@/lib/engine/calls/plain-call";
import { addCalls } from "@/lib/features/agents/add-files";
import { NEWEST_FIRST, onPage } from "@/lib/features/calls/calls-view";
import { id, masked, pageParams, pageSchema, readPage, time } from "@/lib/server/api/fields";
import { operation } from "@/lib/server/api/operation";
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

const callSchema = z.object({
  id: z.int(),
  agentId: id,
  name: z.string().describe("The id that the call was sent with."),
  status: z.enum(CallStatus),
  simulated: z.boolean(),
  startedAt: time,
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
        status: z.enum(CallStatus).optional(),
        name: z
          .string()
          .regex(/^[^\0]*$/, "This is not a name")
          .optional(),
        ...pageParams,
      },
      result: pageSchema(callSchema),
    },
    async ({ db }, { page, perPage, ...where }) => {
      if (!(await agentExists(db, where.agentId))) return null;
      return readPage({ page, perPage }, await db.call.count({ where }), async (window) => {
        const calls = await db.call.findMany({ where: await onPage(db, where, window), orderBy: NEWEST_FIRST });
        return calls.map((call) => ({ ...call, startedAt: call.startedAt.toISOString() }));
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
      const verdicts = new Map(
        call.verdicts.map(({ turn, finding, failureId }) => {
          const { verdict, speakingNode, blame } = stored("finding", finding);
          return [turn, { ...verdict, speakingNode, rootNode: blame?.cause.node ?? null, failureId }];
        }),
      );
      const { turns } = stored("call", call.transcript.body);
      return {
        ...call,
        startedAt: call.startedAt.toISOString(),
        turns: turns.map((turn, index) => ({ ...turn, verdict: verdicts.get(index) ?? null })),
      };
    },
  ),
};
