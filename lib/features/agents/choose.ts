import { LIMITS } from "@/lib/base/limits";
import { withoutCards } from "@/lib/base/privacy/cards";
import { Refusal } from "@/lib/base/refusal";
import type { Choice } from "@/lib/engine/knowledge/choices";
import { isAbout } from "@/lib/engine/knowledge/for-callers/place-choices";
import type { Database, Queries } from "@/lib/store/database";
import { saveSensoUploads, setupOf } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import { changeHistory, type KnowledgeChange } from "./document-dates";
import { describeChoice } from "./wording";

const targetOf = (choice: Choice): string =>
  JSON.stringify([
    choice.document,
    choice.table,
    "row" in choice && choice.row,
    "column" in choice && choice.column,
    "was" in choice && choice.was,
  ]);

async function saveChoices(tx: Queries, id: string, choices: Choice[]): Promise<void> {
  await tx.agent.update({ where: { id }, data: { choices: JSON.stringify(choices) } });
}

/** Makes a choice, or takes it back. It holds for every version of its document, so their calls are checked again. */
export function choose(
  db: Database,
  { agentId, choice, undo = false }: { agentId: string; choice: Choice; undo?: boolean },
  by: string,
): Promise<KnowledgeChange> {
  if (choice.kind === "cell" && withoutCards(choice.value) !== choice.value)
    throw new Refusal("This holds what looks like a card number, which is never stored.");
  return changeHistory(db, agentId, async (tx, history) => {
    const { choices, sensoUploads } = await setupOf(tx, agentId);
    const isCovered = ({ name }: { name: string }): boolean => isAbout(choice, name, [name]);
    const versions = history.filter(isCovered);
    if (versions.length === 0) throw new Refusal("This document no longer exists.");
    const others = choices.filter((each) => targetOf(each) !== targetOf(choice));
    const next = undo ? others : [...others, choice];
    if (JSON.stringify(next) === JSON.stringify(choices)) return [];
    if (next.length > LIMITS.choices)
      throw new Refusal(`An agent can have ${LIMITS.choices} choices at most. Change the file instead.`);
    await saveChoices(tx, agentId, next);
    // Senso's copy still has the old reading, and must not vouch for it.
    const uploads = sensoUploads.map((each) =>
      each.copy && isCovered(each) ? { ...each, copy: { ...each.copy, version: "" } } : each,
    );
    await saveSensoUploads(tx, agentId, uploads);
    const summary = `${undo ? "Took back a choice about" : "Chose for"} ${choice.document}: ${describeChoice(choice)}.`;
    const path = `/agents/${agentId}/knowledge?${new URLSearchParams({ document: choice.document })}`;
    await audit(tx, { kind: "correction", agentId, by, summary, path });
    return versions.map(({ validFrom }) => validFrom);
  });
}

/** A document's choices go on to the file that replaces it under another name, and stay for its own earlier calls. */
export async function passChoicesOn(tx: Queries, agentId: string, from: string, to: string): Promise<void> {
  const { choices } = await setupOf(tx, agentId);
  const passed = choices
    .filter((choice) => isAbout(choice, from, [from]) && !isAbout(choice, to, [to]))
    .map((choice) => ({ ...choice, document: to }));
  const targets = new Set(passed.map(targetOf));
  await saveChoices(tx, agentId, [...choices.filter((each) => !targets.has(targetOf(each))), ...passed]);
}
