import type { Goal } from "@/lib/engine/workflow/goals";
import { canBeBlamed } from "@/lib/features/calls/with-corrections";
import { labelCalls } from "@/lib/features/goals/label-calls";
import type { Keys } from "@/lib/store/database";
import { rulesOf } from "@/lib/store/queries/agents";
import { readingOf } from "@/lib/store/queries/labels/readings";
import { readSamples } from "./samples";

const QUESTION = "Did the caller get what they called for?";

export const GOALS: Goal[] = [
  { name: "Quote a price", met: { node: "prices" } },
  { name: "Book after a price", after: { node: "prices" }, met: { node: "booking" } },
  { name: "Leave satisfied", met: { question: QUESTION } },
];

const OWN_RULES = ["Never promise a delivery date.", "Pass an emergency to a person.", "Never give legal advice."];
const RULES_A_NODE = 3;

/** Gives every agent goals and rules, with which a judge model has read every call, and counts the calls by them. */
export async function seedGoals(keys: Keys): Promise<void> {
  const { db } = keys;
  const nodeRules = (await readSamples()).workflow.nodes
    .filter(canBeBlamed)
    .flatMap(({ id }) => Array.from({ length: RULES_A_NODE }, (_, step) => ({ node: id, text: `Take step ${step}.` })));
  const promptRules = JSON.stringify(nodeRules.map((rule) => ({ ...rule, state: "kept" })));
  await db.agent.updateMany({ data: { goals: JSON.stringify(GOALS), rules: JSON.stringify(OWN_RULES), promptRules } });
  const rules = rulesOf({ rules: OWN_RULES, nodeRules });
  const [yes, no] = [true, false].map((answer) => JSON.stringify(readingOf(rules, new Map([[QUESTION, answer]]))));
  await db.$executeRaw`INSERT INTO "Reading" SELECT id, CASE WHEN id % 5 = 0 THEN ${no} ELSE ${yes} END FROM "Call"`;
  await db.call.updateMany({ data: { labelled: false } });

  const started = performance.now();
  await labelCalls.run(keys, new AbortController().signal);
  const seconds = Math.round((performance.now() - started) / 1000);
  console.log(`Gave ${await db.call.count()} calls ${await db.callLabel.count()} labels in ${seconds} s.`);
}
