import { isDeepStrictEqual } from "node:util";
import { isUnknown } from "@/lib/engine/workflow/graph";
import { EDITOR_STATE } from "@/lib/engine/workflow/merge";
import { SPEAKING_TYPES } from "@/lib/engine/workflow/node-types";
import { isKeyField, maskOf } from "./secrets/masks";
import { type Definition, type Item, type Version, withNodeData } from "./versions";

/** The fields of `data` that Dograh keeps when it saves. It removes those that it does not know. */
const KEPT_FIELD =
  /^(name|prompt|allow_interrupt|add_global_prompt|enabled|trigger_path|http_method|endpoint_url|credential_uuid|custom_headers|payload_template|tool_uuids|document_uuids|mcp_tool_filters|label|condition)$|^(greeting|delayed_start|pre_call_fetch_|extraction_|transition_speech|qa_|tuner_|noveum_|paygent_)/;
const CONVERSATION_TYPES: unknown[] = [...SPEAKING_TYPES, "globalNode"];

/** Whether the node takes part in calls, and does more than start them or report on them. */
export function converses(node: Item, { edges }: Definition): boolean {
  return CONVERSATION_TYPES.includes(node.type) || (isUnknown(node) && edges.some(({ target }) => target === node.id));
}

/** Saving strips the old flag, which would turn the fetch off. */
export function withCurrentFields(definition: Definition): Definition {
  return withNodeData(definition, ({ data: { pre_call_fetch_enabled, ...data } }) =>
    pre_call_fetch_enabled === true ? { pre_call_fetch_mode: "always", ...data } : data,
  );
}

/** Whether saving `sent` gives `stored`. The viewport, the selection and QA's summaries are nobody's work. */
export function savesAs(sent: Definition, stored: Definition): boolean {
  return (
    sameLists(withCurrentFields(sent).nodes, withCurrentFields(stored).nodes, ["type", "position"]) &&
    sameLists(sent.edges, stored.edges, ["source", "target"])
  );
}

/** Whether a call on the one could have been a call on the other. */
export function sameConversation(older: Definition, newer: Definition): boolean {
  const spoken = (definition: Definition): Item[] =>
    withCurrentFields(definition).nodes.filter((node) => converses(node, definition));
  return sameLists(spoken(older), spoken(newer), ["type"]) && sameLists(older.edges, newer.edges, ["source", "target"]);
}

export function sameData(sent: Item, stored: Item): boolean {
  const fields = [...Object.keys(sent.data).filter((field) => KEPT_FIELD.test(field)), ...Object.keys(stored.data)];
  const shown = ({ data }: Item, field: string): unknown => {
    const value = data[field] ?? null;
    return isKeyField(field) && typeof value === "string" ? maskOf(value) : value;
  };
  return fields.every(
    (field) => EDITOR_STATE.includes(field) || isDeepStrictEqual(shown(sent, field), shown(stored, field)),
  );
}

/** What Dograh would keep of a definition, in one order, without its layout and its masked keys. */
export function contentOf(definition: Definition): unknown {
  const essence = ({ id, type, source, target, data }: Item): unknown => {
    const isKept = (field: string): boolean =>
      source === undefined && isUnknown({ type }) ? !EDITOR_STATE.includes(field) : KEPT_FIELD.test(field);
    const fields = Object.keys(data).filter((field) => isKept(field) && !isKeyField(field));
    const kept = fields.sort().flatMap((field) => (data[field] === null ? [] : [[field, data[field]]]));
    return [id, source === undefined ? type : [source, target], kept];
  };
  return [withCurrentFields(definition).nodes.map(essence), definition.edges.map(essence)];
}

type Settings = Partial<Pick<Version, "workflow_configurations" | "template_context_variables">>;

/** Only the parts that differ, since sending a configuration makes Dograh test its model keys. */
export function settingsToSend(wanted: Version, present: Version): Settings {
  const parts = ["workflow_configurations", "template_context_variables"] as const;
  return Object.fromEntries(
    parts.filter((part) => !isDeepStrictEqual(wanted[part], present[part])).map((part) => [part, wanted[part]]),
  );
}

export function holds(stored: Version | undefined, wanted: Version): boolean {
  if (!stored || Object.keys(settingsToSend(wanted, stored)).length > 0) return false;
  return savesAs(wanted.workflow_json, stored.workflow_json);
}

function sameLists(sent: Item[], stored: Item[], fields: string[]): boolean {
  const same = (item: Item, other: Item | undefined): boolean =>
    other !== undefined &&
    ["id", ...fields].every((field) => isDeepStrictEqual(item[field], other[field])) &&
    sameData(item, other);
  return sent.length === stored.length && sent.every((item, index) => same(item, stored[index]));
}
