import { diffWordsWithSpace } from "diff";
import { nodeName } from "./graph";
import type { Workflow } from "./schema";

export type FieldChange = {
  kind: "node" | "edge";
  id: string;
  title: string;
  field: string;
  before: string;
  after: string;
};

export type DiffPart = { kind: "same" | "added" | "removed" | "folded"; text: string };

type Item = Pick<FieldChange, "kind" | "id" | "title"> & { fields: Record<string, string> };

const CONTEXT_CHARACTERS = 160;
const LONGEST_EDIT = 2_000;

/** What differs in the fields that steer a conversation. Canvas positions and integrations are left out. */
export function diffWorkflows(before: Workflow, after: Workflow): FieldChange[] {
  const [old, next] = [itemsOf(before), itemsOf(after)];
  return [...new Map([...old, ...next])].flatMap(([key, { fields, ...item }]) =>
    Object.keys(fields)
      .map((field) => ({
        ...item,
        field,
        before: old.get(key)?.fields[field] ?? "",
        after: next.get(key)?.fields[field] ?? "",
      }))
      .filter((change) => change.before !== change.after),
  );
}

function itemsOf(workflow: Workflow): Map<string, Item> {
  const nodes = workflow.nodes.map(({ id, type, data }): Item => {
    const fields = {
      Type: type,
      Prompt: data.prompt ?? "",
      Greeting: data.greeting ?? "",
      "Global prompt": data.add_global_prompt === false ? "left out" : "added",
      Documents: (data.document_uuids ?? []).join("\n"),
      Tools: (data.tool_uuids ?? []).join("\n"),
    };
    return { kind: "node", id, title: nodeName(workflow, id), fields };
  });
  const edges = workflow.edges.map(({ id, source, target, data }): Item => {
    const fields = {
      Route: `${source} → ${target}`,
      "Condition Label": data.label,
      Condition: data.condition,
      "Transition Speech": data.transition_speech ?? "",
    };
    return { kind: "edge", id, title: `${nodeName(workflow, source)} → ${nodeName(workflow, target)}`, fields };
  });
  return new Map([...nodes, ...edges].map((item) => [`${item.kind} ${item.id}`, item]));
}

/** A word diff in which long unchanged stretches are `folded`. The parts join up to the whole of both texts. */
export function foldedWordDiff(before: string, after: string): DiffPart[] {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: LONGEST_EDIT });
  if (!changes) {
    return [
      { kind: "removed", text: before },
      { kind: "added", text: after },
    ];
  }
  const parts = changes.flatMap(({ added, removed, value }, index): DiffPart[] => {
    if (added || removed) return [{ kind: added ? "added" : "removed", text: value }];
    return fold(value, index > 0, index < changes.length - 1);
  });
  return joinEdits(parts);
}

const isEdit = (part: DiffPart | undefined): boolean => part?.kind === "added" || part?.kind === "removed";

/** Changed words with only a space between them become one removed phrase and one added phrase, which read as prose. */
function joinEdits(parts: DiffPart[]): DiffPart[] {
  const joined: DiffPart[] = [];
  let [removed, added] = ["", ""];
  const flush = (): void => {
    if (removed) joined.push({ kind: "removed", text: removed });
    if (added) joined.push({ kind: "added", text: added });
    [removed, added] = ["", ""];
  };
  for (const [index, part] of parts.entries()) {
    const bridges = /^ +$/.test(part.text) && isEdit(parts[index - 1]) && isEdit(parts[index + 1]);
    if (isEdit(part) || bridges) {
      if (part.kind !== "added") removed += part.text;
      if (part.kind !== "removed") added += part.text;
    } else {
      flush();
      joined.push(part);
    }
  }
  flush();
  return joined;
}

function fold(text: string, keepHead: boolean, keepTail: boolean): DiffPart[] {
  const start = keepHead ? text.indexOf(" ", CONTEXT_CHARACTERS) : 0;
  const end = keepTail ? text.lastIndexOf(" ", text.length - CONTEXT_CHARACTERS) : text.length;
  if (start < 0 || end - start < CONTEXT_CHARACTERS) return [{ kind: "same", text }];
  const parts: DiffPart[] = [
    { kind: "same", text: text.slice(0, start) },
    { kind: "folded", text: text.slice(start, end) },
    { kind: "same", text: text.slice(end) },
  ];
  return parts.filter((part) => part.text !== "");
}
