import { z } from "zod";
import type { CaseSummary, Decision, Trace, Try } from "@/lib/engine/gate/evidence";
import { CAVEAT_KINDS } from "@/lib/engine/gate/evidence";
import type { SecondOpinion } from "@/lib/engine/gate/second-opinion/opinion";
import { fix, workflow } from "./agent-shapes";
import { turn } from "./call-shapes";
import { exactly } from "./exactly";

const [text, texts, number] = [z.string(), z.array(z.string()), z.number()];

/**
 * The body of the one candidate in the replay of an edit: a file, Dograh's draft, or the live version without a fix or
 * with several.
 */
export const edit = z.object({
  /** Its name on the page. */
  file: text,
  workflow,
  /** `otherSettings`: the draft also changes settings, such as the model, which replay leaves as they are. */
  draft: z.object({ otherSettings: z.boolean() }).optional(),
  takesOut: fix.extend({ promotedIn: number }).optional(),
  /** The patches that it adds, in that order, and the version that had undone them. */
  combines: z.array(fix).optional(),
  undoneIn: number.optional(),
});

export const caseSummary = exactly<CaseSummary>()(
  z.object({
    id: text,
    callId: text,
    turn: number,
    kind: z.enum(["failing", "passing", "fixed", "probe"]),
    caller: text.nullable(),
    followUps: texts.optional(),
    purpose: z.enum(["reworded", "route", "scenario", "extraction"]).optional(),
  }),
);

const played = z.object({
  reason: text,
  turn: turn.nullable(),
  earlier: z.array(turn).optional(),
  wentOnWith: z.enum(["simulated", "recorded"]).optional(),
  strayed: number.optional(),
  extracted: z.record(text, z.unknown()).optional(),
});

const miss = z.enum([
  "wrong",
  "no_answer",
  "harmful",
  "silent",
  "loop",
  "rerouted",
  "hung_up",
  "left_open",
  "dropped_call",
  "altered_call",
  "added_call",
  "unavailable_call",
  "lost_goal",
]);

export const oneTry = exactly<Try>()(
  z.discriminatedUnion("result", [
    played.extend({ result: z.literal("pass"), checked: z.boolean(), heldBack: text.optional() }),
    played.extend({ result: z.literal("miss"), misses: z.array(miss), isExpected: z.literal(true).optional() }),
    played.extend({ result: z.literal("inconclusive"), unansweredAction: text.optional() }),
  ]),
);

const toolCall = z.object({
  id: text,
  type: z.literal("function"),
  function: z.object({ name: text, arguments: text }),
});

export const trace = exactly<Trace>()(
  z.object({ footprint: text, replies: z.array(z.object({ request: text, text, calls: z.array(toolCall) })) }),
);

const coverage = z.object({
  thorough: z.boolean(),
  touchedTurns: number,
  replayedTurns: number,
  realCalls: number,
  realTurnsFixed: number,
  turnsNotFixed: number,
  unjudgedTurns: number,
  blindSpots: texts,
});

const status = z.enum([
  "fixed",
  "still_wrong",
  "still_passes",
  "broke",
  "already_failing",
  "failure_back",
  "undecided",
  "error",
  "not_run",
  "untouched",
]);

export const decision = exactly<Decision>()(
  z.object({
    outcome: z.enum(["survived", "rejected", "inconclusive"]),
    reason: text,
    caveats: z.array(z.object({ kind: z.enum(CAVEAT_KINDS), text })),
    toAccept: texts.optional(),
    killedBy: caseSummary.nullable(),
    confidence: number,
    unreproduced: z.enum(["untested", "harmless"]).optional(),
    coverage: coverage.optional(),
    alsoMends: z.array(z.object({ failureId: text, reason: text })).optional(),
    atFault: z.array(number).optional(),
    cells: z.array(z.object({ caseId: text, status, passes: number, tries: number, alike: number.optional() })),
  }),
);

export const gateStep = z.object({ step: z.enum(["reproducing", "fixing", "replaying"]), done: number, total: number });

const asked = z.object({ by: text, reason: text, link: text.nullable() });

export const opinion = exactly<SecondOpinion>()(
  z.discriminatedUnion("status", [
    asked.extend({ status: z.literal("unavailable") }),
    asked.extend({
      status: z.enum(["agrees", "objects"]),
      risks: z.array(z.object({ caseId: text.nullable(), reasoning: text })),
    }),
  ]),
);
