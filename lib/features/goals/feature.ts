import type { Chore } from "@/lib/features/shared/chore";
import { id, view } from "@/lib/features/shared/view";
import { importGoals, moveGoal, removeGoal, saveGoal } from "./change-goals";
import { decideRules, writeOwnRules } from "./change-rules";
import { goalChoicesView } from "./choices";
import { goalsView } from "./goals-view";
import { labelCalls } from "./label-calls";
import { goalsOverview } from "./overview-view";
import { promptReadingView, runSuggest, startReadingPrompts } from "./read-prompts";

const OF_AGENT = { need: "view", idIs: "agentId" } as const;

export const views = {
  goals: view(OF_AGENT, { id }, goalsView),
  goalsOverview: view(OF_AGENT, { id, goal: id.optional().catch(undefined) }, goalsOverview),
  goalChoices: view({ need: "view" }, { agentId: id }, goalChoicesView),
  promptReading: view({ need: "view" }, { agentId: id }, promptReadingView),
};

export const services = {
  decideRules,
  importGoals,
  moveGoal,
  removeGoal,
  saveGoal,
  startReadingPrompts,
  writeOwnRules,
};

export const jobs = { suggest: runSuggest };

export const chores: Chore[] = [labelCalls];
