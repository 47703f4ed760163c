import type { Chore } from "@/lib/features/shared/chore";
import { choicesOf, subjectOf } from "@/lib/features/shared/condition-choices";
import { id, view } from "@/lib/features/shared/view";
import { findVersion } from "@/lib/store/queries/versions";
import { importGoals, moveGoal, removeGoal, saveGoal } from "./change-goals";
import { decideRules, writeOwnRules } from "./change-rules";

import { goalsView } from "./goals-view";
import { labelCalls } from "./label-calls";
import { goalsOverview } from "./overview-view";
import { promptReadingView, runSuggest, startReadingPrompts } from "./read-prompts";

const OF_AGENT = { need: "view", idIs: "agentId" } as const;

export const views = {
  goals: view(OF_AGENT, { id }, goalsView),
  goalsOverview: view(OF_AGENT, { id, goal: id.optional().catch(undefined) }, goalsOverview),
  goalChoices: view({ need: "view" }, { agentId: id }, async (db, { agentId }) => {
    const live = await findVersion(db, { agentId });
    return live && choicesOf(await subjectOf(db, live));
  }),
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
