import { z } from "zod";
import type { Blame, Finding } from "@/lib/engine/blame/failure";
import type { Call, Turn } from "@/lib/engine/calls/call";
import { scenarioSchema } from "@/lib/engine/calls/scenario";
import { FAILURE_TYPES, type Verdict } from "@/lib/engine/check/verdict";
import { exactly } from "./exactly";

const [text, flag] = [z.string(), z.literal(true).optional()];

const functionCall = z.object({
  id: text,
  name: text,
  arguments: text,
  result: text,
  transition: z.object({ edge: text, to: text }).optional(),
  answeredFrom: z
    .enum(["this_call", "other_arguments", "another_call", "sample", "documents", "library", "engine", "written"])
    .optional(),
});

export const turn = exactly<Turn>()(
  z.object({
    caller: text.nullable(),
    node: text,
    steps: z.array(z.object({ node: text, text, calls: z.array(functionCall), greeting: flag })),
    reply: text,
    at: text.optional(),
    hadOutage: flag,
    routeGuessed: flag,
  }),
);

const qaResult = z.object({
  node: text.nullable(),
  tags: z.array(z.object({ tag: text, reason: text.nullable() })),
  score: z.number().nullable(),
  sentiment: text.nullable(),
  summary: text.nullable(),
});

export const call = exactly<Call>()(
  z.object({
    id: text,
    channel: z.enum(["text", "voice"]),
    simulated: z.boolean(),
    logged: flag,
    wordsOnly: flag,
    context: z.record(text, z.unknown()),
    model: text.optional(),
    startedAt: text.optional(),
    extracted: z.record(text, z.unknown()).optional(),
    qa: z.array(qaResult).optional(),
    turns: z.array(turn),
    handedOver: z.array(z.object({ caller: text.nullable(), reply: text })).optional(),
    scenario: scenarioSchema.optional(),
  }),
);

const citation = z.object({
  source: z.enum(["knowledge", "tool", "context", "caller", "rule", "agent"]),
  name: text,
  text,
  withColumns: text.optional(),
  place: text.nullable(),
  version: text.optional(),
});

const span = z.object({ text, start: z.number(), end: z.number() });
const judge = z.enum(["values", "model", "person"]);

const fault = z.object({
  level: z.enum(["serious", "doubt", "minor"]),
  failureType: z.enum(FAILURE_TYPES).nullable(),
  span: span.nullable(),
  toolCall: z.number().nullable(),
  subject: text.nullable(),
  truth: text.nullable(),
  citation: citation.nullable(),
  reasoning: text,
  foundBy: judge,
});

export const verdict = exactly<Verdict>()(
  z.object({
    outcome: z.enum(["pass", "fail", "inconclusive"]),
    checked: z.boolean(),
    unchecked: z.array(span),
    findings: z.array(fault),
    score: z.number().nullable(),
    grounded: z.boolean().nullable(),
    failureType: z.enum(FAILURE_TYPES).nullable(),
    subject: text.nullable(),
    wrongSpan: span.nullable(),
    truth: text.nullable(),
    citation: citation.nullable(),
    confirmed: z.array(text),
    declined: z.boolean(),
    reasoning: text,
    escalation: z.object({ escalated: z.boolean(), warranted: z.boolean().nullable() }),
    decidedBy: judge,
  }),
);

const cause = z.object({ evidence: text, node: text });

export const blame = exactly<Blame>()(
  z.object({
    cause: z.discriminatedUnion("kind", [
      cause.extend({ kind: z.literal("source"), node: z.null(), source: text }),
      cause.extend({ kind: z.literal("prompt"), staleText: text }),
      cause.extend({ kind: z.literal("route"), edge: text, shouldReach: text, chosenAt: z.number().optional() }),
      cause.extend({ kind: z.literal("speaker") }),
    ]),
    signature: z.object({
      role: z.enum(["greeting", "information_retrieval", "clarification", "confirmation", "escalation", "closing"]),
      failureType: z.enum(FAILURE_TYPES),
      lookupAvailable: z.boolean(),
      lookupInvoked: z.boolean(),
      valueAsserted: z.boolean(),
    }),
    subject: text.optional(),
    repeats: flag,
  }),
);

export const finding = exactly<Finding>()(z.object({ verdict, speakingNode: text, blame: blame.nullable() }));

/** A failure's first failed turn, in the few words that lists show. */
export const failureExample = z.object({
  callId: z.number(),
  turn: z.number(),
  caller: text.nullable(),
  said: text.nullable(),
  truth: text.nullable(),
  /** The rule that it broke. */
  rule: text.nullable(),
  byPerson: z.boolean(),
});

/** One version's half of a conversation. Turn 0 is its opening, and turn n answers the nth line. */
const side = z.object({
  turns: z.array(turn),
  verdicts: z.array(verdict),
  ended: z.boolean(),
  problem: text.nullable(),
});

export const answers = z.object({ live: side.optional(), patched: side.optional() });
