import { z } from "zod";
import { jsonIn } from "@/lib/engine/models/json-in";
import type { Prediction, Submission } from "./opinion";

export const sessionSchema = z.object({
  id: z.string().min(1),
  /** It becomes a link on a page, so it can only be a web address. */
  session_url: z
    .url({ protocol: /^https?$/ })
    .nullable()
    .catch(null),
  root_task: z.object({ status: z.string() }).nullish(),
});

export const eventsSchema = z.object({
  items: z.array(z.object({ type: z.string(), content: z.unknown().optional() })),
});

const outputSchema = z.object({
  fixes_new_failure: z.boolean(),
  regression_risk: z.array(z.object({ persona_id: z.string(), would_regress: z.boolean(), reasoning: z.string() })),
  verdict: z.enum(["promote", "reject"]),
  reasoning: z.string(),
});

const NO_FAILURE = { caller: "", agent: "", truth: "", type: "none" };

export function agentInput({ candidate, failure, cases }: Submission): object {
  const { caller, agent, truth, type } = failure ?? NO_FAILURE;
  return {
    candidate,
    triggering_failure: { caller_utterance: caller, agent_utterance: agent, ground_truth: truth, failure_type: type },
    historical_cases: cases.map((each) => ({
      persona_id: each.id,
      caller_utterance: each.caller,
      expected_behaviour: each.expected,
    })),
  };
}

/** A typed agent's output is the content itself, and a text agent's is in its text. A tool's result fits neither. */
export function predictionIn(content: unknown): Prediction | undefined {
  const text = z.object({ text: z.string() }).safeParse(content).data?.text ?? "";
  const output = [...jsonIn(text), content].flatMap((value) => outputSchema.safeParse(value).data ?? []).at(-1);
  if (!output) return undefined;
  const risks = output.regression_risk.filter((risk) => risk.would_regress);
  return {
    approves: output.verdict === "promote",
    fixes: output.fixes_new_failure,
    risks: risks.map(({ persona_id, reasoning }) => ({ id: persona_id, reasoning })),
    reasoning: output.reasoning,
  };
}
