import { isRecord } from "@/lib/base/parse-json";
import { nodeCalled } from "@/lib/base/wording";
import { type Definition, type Item, withNodeData } from "@/lib/dograh/versions";
import { leavesOf } from "./leaves";
import { isKeyField, isMask } from "./masks";
import { REDACTED } from "./scrub";

/** Fills in what a pulled or exported file leaves out, from the live node with the same id. */
export function withLiveSecrets(file: Definition, live: Definition): { definition: Definition; problems: string[] } {
  const problems: string[] = [];
  const liveTrigger = triggerOf(live);
  const definition = withNodeData(file, (node) => {
    const twin = node.type === "trigger" ? liveTrigger : live.nodes.find((other) => isTwin(node, other));
    const data = filled(node.data, twin?.data) as Item["data"];
    const unknown = new Set(leavesOf(data).flatMap(({ path, text }) => (text === REDACTED ? path.slice(0, 1) : [])));
    for (const field of Object.keys({ ...data, ...twin?.data })) {
      const isLeftOut = !data[field] || isMask(data[field]);
      if (!isLeftOut || !(isKeyField(field) || field === "trigger_path")) continue;
      if (twin?.data[field]) data[field] = twin.data[field];
      else if (data[field]) unknown.add(field);
    }
    if (!twin) for (const field of keysUnderOldId(node, file, live)) if (!data[field]) unknown.add(field);
    for (const field of unknown) {
      problems.push(
        `The file hides ${field} of ${nodeCalled(String(node.data.name))}, and no live node with the id "${node.id}" has it. Write the real value into the file.`,
      );
    }
    return data;
  });
  if (liveTrigger && triggerOf(definition)?.data.trigger_path !== liveTrigger.data.trigger_path) {
    problems.push(
      `Publishing would turn off the live address of the trigger “${liveTrigger.data.name}”. Keep that node in the file with no trigger_path, or change it in Dograh's editor.`,
    );
  }
  return { definition, problems };
}

function triggerOf({ nodes }: Definition): Item | undefined {
  return nodes.find(({ type }) => type === "trigger");
}

function isTwin(node: Item, other: Item): boolean {
  return node.id === other.id && node.type === other.type;
}

/** An export has no mask to show that a node with a changed id had a key. */
function keysUnderOldId(node: Item, file: Definition, live: Definition): string[] {
  return live.nodes
    .filter((old) => old.type === node.type && !file.nodes.some((other) => isTwin(old, other)))
    .flatMap(({ data }) => Object.keys(data).filter((field) => isKeyField(field) && data[field]));
}

function filled(value: unknown, live: unknown): unknown {
  if (value === REDACTED) return live ?? value;
  if (Array.isArray(value)) {
    // Headers pair up by name, whatever their order. Other items pair up in order.
    const nameOf = (item: unknown): unknown => (isRecord(item) ? item.key : undefined);
    const left: unknown[] = Array.isArray(live) ? [...live] : [];
    return value.map((item) => {
      const index = left.findIndex((other) => [nameOf(other), REDACTED].includes(nameOf(item)));
      return filled(item, index < 0 ? undefined : left.splice(index, 1)[0]);
    });
  }
  if (!isRecord(value)) return value;
  const twin = isRecord(live) ? live : {};
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, filled(child, twin[key])]));
}
