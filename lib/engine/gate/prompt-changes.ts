import { createJudge } from "@/lib/engine/check/create-judge";
import type { Agent } from "@/lib/engine/replay/agent";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import { findNode, nodeName, promptNodesOf, startNodeOf, theNode } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowEdge, WorkflowNode } from "@/lib/engine/workflow/schema";
import { topicWords } from "@/lib/engine/workflow/topic-fit";
import type { RiskyChange } from "./risky-changes";

/** With fewer words in common, a sentence and a route meet by chance. */
const WORDS_TO_SPEAK_OF = 2;

function sentencesIn(node: WorkflowNode | undefined): string[] {
  return sentencesOf(node?.data.prompt ?? "").map(({ text }) => text);
}

/** The sentences that the candidate's prompt has and live's lacks. */
function newSentences(live: Workflow, node: WorkflowNode): string[] {
  const before = new Set(sentencesIn(findNode(live, node.id)));
  return sentencesIn(node).filter((sentence) => !before.has(sentence));
}

/** Prices, times and the like that a prompt gains. No past caller need have asked for them. */
export function newValues(live: Workflow, candidate: Workflow): RiskyChange[] {
  return candidate.nodes.flatMap((node) => {
    const before = sentencesIn(findNode(live, node.id));
    const after = new Set(sentencesIn(node));
    const replaced = before.filter((sentence) => !after.has(sentence)).flatMap(findValues);
    const place = nodeName(candidate, node.id);
    return newSentences(live, node).flatMap((sentence) =>
      findValues(sentence)
        // A count is mostly an order to the agent, as in "use two sentences".
        .filter(({ kind }) => kind !== "number" && kind !== "count")
        .filter((value) => !replaced.some((old) => sameValue(old, value)))
        .map(({ text }): RiskyChange => {
          const does = `writes ${text} into ${theNode(candidate, node.id)}, and no document or replayed answer confirms that value`;
          return { kind: "value", value: text, sentence, name: `${place} (${text})`, does };
        }),
    );
  });
}

/** The routes that a prompt's new words speak of, which can shut them as well as their conditions can. */
export function routesSpokenOf(live: Workflow, candidate: Workflow): WorkflowEdge[] {
  const gained = new Map(candidate.nodes.map((node) => [node.id, newSentences(live, node).map(topicWords)]));
  return candidate.edges.filter(({ source, target, data }) => {
    const added = promptNodesOf(candidate, source).flatMap(({ id }) => gained.get(id) ?? []);
    const about = [...topicWords(`${nodeName(candidate, target)}. ${data.label}. ${data.condition}`)];
    return added.some((words) => about.filter((word) => words.has(word)).length >= WORDS_TO_SPEAK_OF);
  });
}

/** Leaves out the new values that the documents bear out, as they would if the agent said that sentence. */
export async function withoutConfirmed(changes: RiskyChange[], { knowledge, workflow }: Agent): Promise<RiskyChange[]> {
  if (!changes.some(({ kind }) => kind === "value")) return changes;
  const judge = createJudge(knowledge, null);
  const left = changes.map(async (change) => {
    if (change.kind !== "value") return [change];
    const turn = { caller: "", node: startNodeOf(workflow).id, steps: [], reply: change.sentence };
    const verdict = await judge.judgeLastTurn({ id: "", channel: "text", simulated: true, context: {}, turns: [turn] });
    if (verdict.outcome === "fail" && verdict.truth)
      return [{ ...change, does: `${change.does}. ${verdict.citation?.name} gives ${verdict.truth}` }];
    return verdict.outcome === "pass" && verdict.confirmed.length > 0 ? [] : [change];
  });
  return (await Promise.all(left)).flat();
}
