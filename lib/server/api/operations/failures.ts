import { z } from "zod";
import { failureRows } from "@/lib/features/inbox/failure-rows";
import { replacementSchema } from "@/lib/features/release/release-schemas";
import { replaceStaleCopy } from "@/lib/features/release/replace-stale-copy";
import { id, masked, pageParams, pageSchema, readPage, time } from "@/lib/server/api/fields";
import { operation } from "@/lib/server/api/operation";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import { agentsOf } from "@/lib/store/queries/subjects";
import { releasedSchema } from "./agents";

const failureSchema = z.object({
  id,
  agentId: id,
  title: masked,
  status: z.string().describe("As in the inbox, such as new, repairing, needs_review, resolved or regressed."),
  callCount: z.int(),
  simulatedCalls: z.int(),
  lastSeen: time,
  resolvedIn: z.int().nullable().describe("The version that fixed it, while that fix is live."),
  example: z.object({
    callId: z.int(),
    turn: z.int(),
    caller: masked.nullable(),
    said: masked.nullable(),
    truth: masked.nullable(),
  }),
});

export const FAILURE_OPERATIONS = {
  listFailures: operation(
    {
      method: "GET",
      path: "/failures",
      summary: "List failures, those that came back first",
      guard: { need: "view", lists: true },
      params: { agentId: id.optional(), show: z.enum(["open", "all"]).default("open"), ...pageParams },
      result: pageSchema(failureSchema),
    },
    async ({ db, person }, { agentId, show, ...params }) => {
      const where = { agentId, agent: agentsOf(person), ...(show === "open" && OPEN_FAILURE) };
      return readPage(params, await db.failure.count({ where }), (window) => failureRows(db, { where, ...window }));
    },
  ),
  getFailure: operation(
    {
      method: "GET",
      path: "/failures/{failureId}",
      summary: "Read a failure, with the ids of its repairs, newest first",
      guard: { need: "view" },
      params: { failureId: id },
      result: failureSchema.extend({ repairIds: z.array(id) }),
    },
    async ({ db }, { failureId }) => {
      const [failure] = await failureRows(db, { where: { id: failureId } });
      const repairs = await db.repair.findMany({ where: { failureId }, orderBy: { createdAt: "desc" } });
      return failure ? { ...failure, repairIds: repairs.map((repair) => repair.id) } : null;
    },
  ),
  replaceDocument: operation(
    {
      method: "POST",
      path: "/failures/{failureId}/replace-document",
      summary: "Release the verified document in place of Dograh's stale copy, where that is the failure's cause",
      guard: { need: "release" },
      params: { failureId: id },
      body: replacementSchema.omit({ failureId: true }).strict(),
      result: releasedSchema,
    },
    async (caller, { failureId }, body) =>
      (await caller.db.failure.count({ where: { id: failureId } })) > 0
        ? { liveVersion: await replaceStaleCopy(caller, { ...body, failureId }, caller.person) }
        : null,
  ),
};
