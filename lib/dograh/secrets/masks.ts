import { type Version, withNodeData } from "@/lib/dograh/versions";
import { leavesOf } from "./leaves";

const NO_NODES = { nodes: [], edges: [] };

export function isKeyField(field: string): boolean {
  return field.endsWith("api_key");
}

export function isMask(value: unknown): value is string {
  return typeof value === "string" && /^\*+.{0,4}$/.test(value);
}

/** How Dograh shows a key. */
export function maskOf(key: string): string {
  return key.length > 4 ? key.slice(-4).padStart(key.length, "*") : "*".repeat(key.length);
}

/**
 * The keys that would be lost by saving `wanted` over `present`. Dograh puts the key back only where the version that
 * it replaces shows the same mask in the same place, and otherwise saves the asterisks.
 */
export function keysLostBySaving(wanted: Version, present: Version): string[] {
  const known = masksIn(present);
  return [...masksIn(wanted)].filter(([place, mask]) => known.get(place) !== mask).map(([place]) => place);
}

/** Leaves those keys empty on the nodes, and turns off a reporting node that Dograh would not publish without one. */
export function withoutLostKeys(wanted: Version, present: Version): Version {
  const workflow_json = withNodeData(wanted.workflow_json, ({ id, type, data }) => {
    const known = present.workflow_json.nodes.find((node) => node.id === id)?.data;
    const isLost = (field: string): boolean =>
      isKeyField(field) && isMask(data[field]) && known?.[field] !== data[field];
    const kept = Object.fromEntries(Object.entries(data).filter(([field]) => !isLost(field)));
    return type !== "qa" && isLost(`${type}_api_key`) ? { ...kept, [`${type}_enabled`]: false } : kept;
  });
  return { ...wanted, workflow_json };
}

/** Takes each setting whose key would be lost from `present` instead. Answers with `wanted` itself when there is none. */
export function withKeptModel(wanted: Version, present: Version): Version {
  const lost = Object.entries(wanted.workflow_configurations).flatMap(([name, value]) =>
    keysLostBySaving({ ...wanted, workflow_json: NO_NODES, workflow_configurations: { [name]: value } }, present).map(
      () => name,
    ),
  );
  if (lost.length === 0) return wanted;
  const settings = [
    ...Object.entries(wanted.workflow_configurations).filter(([name]) => !lost.includes(name)),
    ...Object.entries(present.workflow_configurations).filter(([name]) => lost.includes(name)),
  ];
  return { ...wanted, workflow_configurations: Object.fromEntries(settings) };
}

function masksIn({ workflow_json, workflow_configurations }: Version): Map<string, string> {
  const holders = [
    ...workflow_json.nodes.map(({ id, data }) => ({ holder: `the node "${id}"`, data })),
    { holder: "the model settings", data: workflow_configurations },
  ];
  return new Map(
    holders.flatMap(({ holder, data }) =>
      leavesOf(data)
        .filter(({ path, text }) => isMask(text) && (data === workflow_configurations || path.some(isKeyField)))
        .map(({ path, text }): [string, string] => [`${path.join(".")} of ${holder}`, text]),
    ),
  );
}
