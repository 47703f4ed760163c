import { converses } from "@/lib/dograh/compare";
import type { Definition, Item } from "@/lib/dograh/versions";

/**
 * An old conversation with today's integrations, each taken whole: an old credential or header under today's address
 * would go to a party that it was never meant for. One that was deleted comes back, unless another took its place.
 */
export function withTodaysIntegrations(old: Definition, live: Definition): Definition {
  const isTwin = (node: Item, other: Item): boolean =>
    node.type === other.type && (node.id === other.id || node.type === "trigger" || node.type === "startCall");
  const nodes = old.nodes.flatMap((node): Item[] => {
    const today = live.nodes.find((other) => isTwin(node, other))?.data;
    if (converses(node, old)) return [today?.pre_call_fetch_url ? withFetchOf(node, today) : node];
    if (today) return [{ ...node, data: today }];
    return live.nodes.some(({ type }) => type === node.type) ? [] : [node];
  });
  // Their keys would be lost, and a draft without the trigger turns its address off at once.
  const added = live.nodes.filter((node) => !converses(node, live) && !old.nodes.some((other) => isTwin(node, other)));
  return { ...old, nodes: [...nodes, ...added] };
}

function withFetchOf(node: Item, { pre_call_fetch_url, pre_call_fetch_credential_uuid }: Item["data"]): Item {
  if (!node.data.pre_call_fetch_url) return node;
  const { pre_call_fetch_credential_uuid: _, ...data } = node.data;
  const credential = pre_call_fetch_credential_uuid === undefined ? {} : { pre_call_fetch_credential_uuid };
  return { ...node, data: { ...data, pre_call_fetch_url, ...credential } };
}
