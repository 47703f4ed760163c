"use server";

import { z } from "zod";
import { MAX_LINE_LENGTH } from "@/lib/base/limits";
import { formatNumber } from "@/lib/base/wording";
import { goalSchema } from "@/lib/engine/workflow/goals";
import type { ActionResult } from "@/lib/server/request";
import { action } from "@/lib/server/request";

const agent = z.object({ agentId: z.string() });
const named = agent.extend({ name: z.string() });
const saveSchema = agent.extend({ goal: goalSchema, replaces: z.string().optional() });
const moveSchema = named.extend({ place: z.int().min(0) });
const importSchema = named.extend({ text: z.string() });
const decideSchema = agent.extend({
  keys: z.array(z.string()),
  state: z.enum(["kept", "dropped"]),
  text: z
    .string()
    .trim()
    .min(1, "Write the rule, or drop it.")
    .max(MAX_LINE_LENGTH, `A rule can be ${formatNumber(MAX_LINE_LENGTH)} characters at most.`)
    .optional(),
});
const rulesSchema = agent.extend({
  rules: z
    .array(z.string().trim().max(500, "A rule can be 500 characters at most."))
    .max(50, "An agent can have 50 rules at most."),
});

type Done = Promise<ActionResult<void>>;

export async function saveGoalAction(input: z.input<typeof saveSchema>): Done {
  return action("design", saveSchema, input, ({ db, person, saveGoal }, saved) => saveGoal(db, saved, person.name));
}

export async function removeGoalAction(input: z.input<typeof named>): Done {
  return action("design", named, input, ({ db, person, removeGoal }, { agentId, name }) =>
    removeGoal(db, agentId, name, person.name),
  );
}

export async function moveGoalAction(input: z.input<typeof moveSchema>): Done {
  return action("design", moveSchema, input, ({ db, person, moveGoal }, moved) => moveGoal(db, moved, person.name));
}

export async function importGoalsAction(input: z.input<typeof importSchema>): Promise<ActionResult<number>> {
  return action("design", importSchema, input, ({ db, person, importGoals }, { agentId, name, text }) =>
    importGoals(db, agentId, { name, bytes: Buffer.from(text) }, person.name),
  );
}

export async function decideRulesAction(input: z.input<typeof decideSchema>): Done {
  return action("design", decideSchema, input, ({ db, person, decideRules }, decision) =>
    decideRules(db, decision, person.name),
  );
}

export async function saveRulesAction(input: z.input<typeof rulesSchema>): Done {
  return action("design", rulesSchema, input, ({ db, person, writeOwnRules }, { agentId, rules }) =>
    writeOwnRules(db, agentId, rules, person.name),
  );
}

export async function readPromptsAction(input: z.input<typeof agent>): Done {
  return action("design", agent, input, ({ db, startReadingPrompts }, { agentId }) => startReadingPrompts(db, agentId));
}
