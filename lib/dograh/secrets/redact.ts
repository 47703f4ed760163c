import { isRecord } from "@/lib/base/parse-json";
import type { ListedTool } from "@/lib/dograh/library";
import { type Definition, withNodeData } from "@/lib/dograh/versions";
import { type Leaf, leavesOf, mapLeaves } from "./leaves";
import { isKeyField, isMask } from "./masks";
import { createScrubber, namesASecret, REDACTED } from "./scrub";

const ADDRESS_FIELD = /(url|endpoint)$/;
/** A header can also hold a word or a date, such as the name of the business. */
const MAY_BE_SAID = /^(\p{L}{1,15}|\d{4}-\d\d-\d\d)$/u;
const PLACEHOLDER = /^\{\{[^{}|]*\}\}$/;

/** What the model sees of a tool. Addresses, headers, presets and bodies are not among them. */
const TOOL_FIELDS = [
  "method",
  "parameters",
  "customMessage",
  "message",
  "messageType",
  "endCallReason",
  "endCallReasonDescription",
  "destination_source",
  "discovered_tools",
  "tools_filter",
];

/** `withLiveSecrets` is the way back. The trigger path is left out, since a marker is not a valid one. */
export function redactDefinition(definition: Definition): Definition {
  return withNodeData(definition, ({ data: { trigger_path: _, ...data } }) => {
    return mapLeaves(data, (leaf) => (isNodeSecret(leaf) ? REDACTED : leaf.text)) as typeof data;
  });
}

function isNodeSecret({ path: [field = "", , part], text }: Leaf): boolean {
  if (text === "" || isMask(text)) return false;
  if (field === "custom_headers") return part !== "key";
  if (field === "payload_template") return !PLACEHOLDER.test(text);
  return ADDRESS_FIELD.test(field) || isKeyField(field) || namesASecret(field);
}

export function redactTool(tool: ListedTool): ListedTool {
  const shown = (config: unknown): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(isRecord(config) ? config : {}).flatMap(([field, value]) => {
        if (field === "resolver") return [[field, shown(value)]];
        return TOOL_FIELDS.includes(field) ? [[field, value]] : [];
      }),
    );
  return { ...tool, definition: { config: shown(tool.definition.config) } };
}

/** The texts to look for in runs, where a tool's result or an error can repeat them. */
export function secretsOf(definitions: Definition[], tools: ListedTool[]): string[] {
  const holders = [
    ...definitions.flatMap(({ nodes }) => nodes.map(({ data }) => data)),
    ...tools.map(({ definition }) => definition.config),
  ];
  const secrets = holders.flatMap(leavesOf).flatMap(({ path, text }) => {
    const name = path.at(-1) ?? "";
    const lastWord = text.split(" ").at(-1) ?? "";
    if (ADDRESS_FIELD.test(name)) return [text];
    if (namesASecret(name)) return [lastWord];
    const isHeader = name !== "key" && path.some((part) => part.endsWith("headers"));
    return (isHeader || name === "trigger_path") && !MAY_BE_SAID.test(lastWord) ? [lastWord] : [];
  });
  return [...new Set(secrets)];
}

/** A secret in the run's variables is also taken out of its log, where a prompt or a tool may have put it. */
export function redactRun(run: { initial_context?: unknown; gathered_context?: unknown }, secrets: string[]): object {
  const own: string[] = [];
  const variables = JSON.parse(
    JSON.stringify(
      { initial_context: run.initial_context ?? {}, gathered_context: run.gathered_context },
      (name, value) => {
        if (!namesASecret(name) || value === null || typeof value === "boolean") return value;
        own.push(...leavesOf(value).map(({ text }) => text));
        return REDACTED;
      },
    ),
  );
  const scrub = createScrubber([...secrets, ...own]);
  return mapLeaves({ ...run, ...variables }, ({ path, text }) =>
    path.includes("arguments") && namesASecret(path.at(-1) ?? "") ? REDACTED : scrub(text),
  ) as object;
}
