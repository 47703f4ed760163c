import type { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { placeInList } from "@/lib/base/read-named-list";
import { Refusal } from "@/lib/base/refusal";
import type { SourceFile } from "@/lib/base/source-file";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { readScenarios } from "@/lib/engine/calls/scenario";
import { cannotBePlayed, problemIn } from "@/lib/engine/converse/try-scenario";
import type { Subject } from "@/lib/features/shared/condition-choices";
import { subjectOf } from "@/lib/features/shared/condition-choices";
import { inBatches } from "@/lib/store/batches";
import type { Database, Queries } from "@/lib/store/database";
import { agentName } from "@/lib/store/queries/agents";
import type { ScenarioEntry } from "@/lib/store/queries/scenarios";
import { changeScenarios, scenariosOf } from "@/lib/store/queries/scenarios";
import { liveVersion } from "@/lib/store/queries/versions";
import { storedForm } from "./stored-form";
import type { writtenSchema } from "./test-schemas";

/** The live version, with the tools that these scenarios and the saved ones can name. */
export async function liveSubject(db: Queries, agentId: string, more: Scenario[] = []): Promise<Subject> {
  await agentName(db, agentId);
  return subjectOf(db, await liveVersion(db, agentId), [...(await scenariosOf(db, agentId)), ...more]);
}

/** Adds a scenario, or changes what the form shows of a saved one. */
export async function writeScenario(db: Database, input: z.infer<typeof writtenSchema>): Promise<void> {
  const { agentId, id, says, caller, ...written } = input;
  const problem = problemIn(written, await liveSubject(db, agentId));
  if (problem) throw new Refusal(cannotBePlayed(problem));
  await db.$transaction((tx) =>
    changeScenarios(tx, agentId, (before) => {
      const at = before.findIndex((saved) => saved.id === id);
      if (id && at < 0) throw new Refusal("This scenario no longer exists.");
      const entry = { id, scenario: storedForm({ ...before[at]?.scenario, ...written, says, caller }) };
      const entries: ScenarioEntry[] = before;
      return id ? entries.with(at, entry) : [...entries, entry];
    }),
  );
}

export function deleteScenarios(db: Database, agentId: string, names: string[]): Promise<void> {
  const deleted = new Set(names);
  return db.$transaction((tx) =>
    changeScenarios(tx, agentId, (before) => before.filter(({ scenario }) => !deleted.has(scenario.name))),
  );
}

export type Imported = { added: number; replaced: number; removed: number };

/** Each takes the place of a saved one with its name. A fault anywhere in the file changes nothing. */
export async function importScenarios(
  db: Database,
  agentId: string,
  file: SourceFile,
  others: "keep" | "remove",
): Promise<Imported> {
  const scenarios = readScenarios(file);
  const subject = await liveSubject(db, agentId, scenarios);
  const given: Scenario[] = [];
  for await (const batch of inBatches(scenarios.entries())) {
    for (const [index, scenario] of batch) {
      const problem = problemIn(scenario, subject);
      if (problem) throw new InputError(file.name, placeInList("scenario", index, scenario.name), problem);
      given.push(storedForm(scenario));
    }
  }
  let imported = { added: 0, replaced: 0, removed: 0 };
  await db.$transaction((tx) =>
    changeScenarios(tx, agentId, (before) => {
      const ids = new Map(before.map(({ id, scenario }) => [scenario.name.toLowerCase(), id]));
      const entries = given.map((scenario) => ({ id: ids.get(scenario.name.toLowerCase()), scenario }));
      const replaced = new Set(entries.flatMap(({ id }) => id ?? []));
      const kept = others === "keep" ? before.filter(({ id }) => !replaced.has(id)) : [];
      const removed = before.length - kept.length - replaced.size;
      imported = { added: given.length - replaced.size, replaced: replaced.size, removed };
      return [...kept, ...entries];
    }),
  );
  return imported;
}
