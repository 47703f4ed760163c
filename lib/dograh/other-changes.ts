import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@/lib/base/parse-json";
import { EDITOR_STATE } from "@/lib/engine/workflow/merge";
import { withCurrentFields } from "./compare";
import { namesASecret } from "./secrets/scrub";
import type { Item, Version } from "./versions";

/** These are shown word by word, by `diffWorkflows`. */
const IN_THE_DIFF = /^(prompt|greeting|extraction_prompt|add_global_prompt|document_uuids|tool_uuids)$/;
/** Any other text may be a secret, whatever it is called. */
const PLAIN_SETTING = /(^|\.)(model|provider|voice|language)$/;

type Entries = Map<string, unknown>;

function flattened(value: unknown, path: string[] = []): [string, unknown][] {
  if (!isRecord(value)) return [[path.join("."), value]];
  return Object.entries(value).flatMap(([key, child]) => flattened(child, [...path, key]));
}

function differences(
  before: Entries,
  after: Entries,
  label: (name: string) => string,
  isPlain: (name: string, value: unknown) => boolean = () => false,
): string[] {
  return [...new Map([...before, ...after]).keys()].flatMap((name) => {
    const [was, is] = [before.get(name) ?? null, after.get(name) ?? null];
    if (isDeepStrictEqual(was, is)) return [];
    if (is === null) return `${label(name)} is removed`;
    if (!isPlain(name, is)) return `${label(name)} is ${was === null ? "added" : "changed"}`;
    return `${label(name)} is ${is}${was !== null && isPlain(name, was) ? `, and was ${was}` : ""}`;
  });
}

function isPlainSetting(name: string, value: unknown): boolean {
  if (typeof value === "string") return PLAIN_SETTING.test(name);
  return (
    typeof value === "boolean" || (typeof value === "number" && (/max_\w*tokens$/.test(name) || !namesASecret(name)))
  );
}

function headersOf(node: Item | undefined): Entries {
  const headers = [node?.data.custom_headers].flat().filter(isRecord);
  return new Map(headers.map(({ key, value }) => [String(key), value]));
}

function fieldsOf({ data }: Item): Entries {
  const isListed = (field: string): boolean =>
    field !== "custom_headers" && !IN_THE_DIFF.test(field) && !EDITOR_STATE.includes(field);
  return new Map(
    Object.entries(data).filter(([field, value]) => isListed(field) && value !== "" && !isDeepStrictEqual(value, [])),
  );
}

/** What differs besides the conversation: settings, variables, headers and nodes' other fields. No secret is quoted. */
export function otherChanges(from: Version, to: Version): string[] {
  const settings = ({ workflow_configurations }: Version): Entries => new Map(flattened(workflow_configurations));
  const variables = ({ template_context_variables }: Version): Entries =>
    new Map(Object.entries(template_context_variables));
  const earlier = withCurrentFields(from.workflow_json).nodes;
  return [
    ...differences(settings(from), settings(to), (name) => `The setting ${name}`, isPlainSetting),
    ...differences(variables(from), variables(to), (name) => `The variable ${name}`),
    ...withCurrentFields(to.workflow_json).nodes.flatMap((node) => {
      const old = earlier.find(({ id }) => id === node.id);
      const title = node.data.name || `#${node.id}`;
      return [
        ...differences(headersOf(old), headersOf(node), (name) => `The header ${name} of ${title}`),
        ...(old
          ? differences(fieldsOf(old), fieldsOf(node), (name) => `The field ${name} of ${title}`, isPlainSetting)
          : []),
      ];
    }),
  ];
}
