import { z } from "zod";
import type { Upload } from "@/lib/engine/check/senso/upload-knowledge";
import type { ToolSample } from "@/lib/engine/replay/agent";
import { OPERATORS } from "@/lib/engine/workflow/patch";
import type { Tool } from "@/lib/engine/workflow/tools";
import { exactly } from "./exactly";

export { workflowSchema as workflow } from "@/lib/engine/workflow/schema";

const [text, number] = [z.string(), z.number()];

export const tool = exactly<Tool>()(
  z.object({
    ids: z.array(text),
    kind: z.enum(["lookup", "action", "end_call", "transfer"]),
    name: text,
    description: text,
    parameters: z.array(z.object({ name: text, type: text, description: text, required: z.boolean() })),
    message: text.nullable(),
    serverName: text.optional(),
  }),
);

export const toolSample = exactly<ToolSample>()(z.object({ name: text, arguments: text.nullable(), result: text }));

/** `source` is the sentence of the node's prompt that it came from. A dropped one is kept so as not to be offered again. */
export const promptRule = z.object({
  node: text,
  text,
  source: text.optional(),
  state: z.enum(["offered", "kept", "dropped"]),
});

export const sensoUpload = exactly<Upload>()(
  z.object({
    name: text,
    status: z.enum(["ready", "processing", "duplicate", "failed"]),
    problem: text.nullable(),
    copy: z.object({ contentId: text, nodeId: text, version: text }).nullable(),
  }),
);

/** `isSettled` once it is in the knowledge, or a person has turned it down. */
export const dograhCopy = z.object({ id: text, name: text, version: text, isSettled: z.boolean() });

export const routeAgreement = z.object({ same: number, turns: number, unplayed: number, model: text });

/** A patch has one for its own failure, and an `incidental` one for each other that it was shown to mend. */
export const fix = z.object({ candidateId: text, failureId: text, incidental: z.literal(true).optional() });

export const evidence = z.record(text, z.union([text, number, z.boolean(), z.null()]));

export const releaseRecord = z.object({
  by: text,
  automatic: z.boolean(),
  why: text,
  /** What it does, to follow "v8": "restores v6". */
  does: text,
  evidence,
  candidateId: text.optional(),
  /** The further patches that go live with it. */
  companions: z.array(text).optional(),
  reproduced: z.boolean().optional(),
  restores: number.optional(),
  removes: text.optional(),
  editId: text.optional(),
  replacedFor: text.optional(),
});

/** What a patch needs to go live by itself. */
export const promotionRules = z.object({
  /** In percent: the least share of replayed turns that must be known to go right. */
  minConfidence: number,
  minRealCalls: number,
  operators: z.array(z.enum(OPERATORS)),
  /** In any 24 hours. */
  promotionsPerDay: number,
  /** Whether a sample will do, when a patch touches more turns than the gate replays. */
  acceptsSample: z.boolean(),
});

const watchedCall = z.object({ id: number, at: number, wrong: z.boolean().nullable(), standard: text.nullable() });
const watchedCalls = z.array(watchedCall).optional();

const compared = z.object({ before: watchedCalls, after: watchedCalls });

/** `goals` is by the goal's key, and there `wrong` stands for a miss. */
export const watchCounts = compared.extend({ goals: z.record(text, compared).optional() });

/** `calls` met the goal or missed it. */
export const watchGoal = z.object({
  name: text,
  met: number,
  calls: number,
  metBefore: number,
  callsBefore: number,
  fell: z.boolean(),
});

/** By the keys of the rules and of the questions. */
export const reading = z.object({ rules: z.array(text), answers: z.record(text, z.boolean()) });
