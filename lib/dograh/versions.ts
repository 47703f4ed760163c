import { z } from "zod";
import { type Workflow, workflowSchema } from "@/lib/engine/workflow/schema";
import type { Dograh } from "./connect";
import { DograhError } from "./dograh-error";

const RECENT_VERSIONS = 6;

const record = z.record(z.string(), z.unknown());
const settings = record.nullish().transform((value) => value ?? {});
const items = z.array(z.looseObject({ id: z.string(), type: z.string().optional(), data: settings })).default([]);

/** Dograh stores graphs that it would not run, even `{}`, so this asks far less than a workflow does. */
const definitionSchema = z.looseObject({ nodes: items, edges: items });

export const versionSchema = z.object({
  id: z.number(),
  version_number: z.int(),
  status: z.string(),
  created_at: z.string().nullish(),
  published_at: z.string().nullish(),
  workflow_json: definitionSchema,
  workflow_configurations: settings,
  template_context_variables: settings,
});

export type Definition = z.infer<typeof definitionSchema>;
export type Item = Definition["nodes"][number];
export type Version = z.infer<typeof versionSchema>;
/** `older` is newest first. */
export type Versions = { live: Version; draft: Version | undefined; older: Version[] };

/** The only source of the live definition: fetching the workflow itself gives the draft when there is one. */
export async function readVersions(dograh: Dograh, agent: number, newest?: number): Promise<Versions> {
  const all = await dograh.get(
    `/workflow/${agent}/versions${newest ? `?limit=${newest}` : ""}`,
    z.array(versionSchema),
  );
  const live = all.find(({ status }) => status === "published");
  if (!live) throw new DograhError("not_found", `Agent ${agent} has no published version.`);
  const draft = all.find(({ status }) => status === "draft");
  return { live, draft, older: all.filter(({ status }) => status === "archived") };
}

/** At least every version from `number` on. The whole list of an old agent runs to megabytes. */
export async function readVersionsSince(dograh: Dograh, agent: number, number: number): Promise<Versions> {
  const newest = await readVersions(dograh, agent, RECENT_VERSIONS);
  const oldest = newest.older.at(-1) ?? newest.live;
  return oldest.version_number <= Math.max(number, 1) ? newest : readVersions(dograh, agent);
}

export function isWorkflow(definition: Definition): definition is Workflow {
  return workflowSchema.safeParse(definition).success;
}

export function withNodeData(definition: Definition, dataOf: (node: Item) => Item["data"]): Definition {
  return { ...definition, nodes: definition.nodes.map((node) => ({ ...node, data: dataOf(node) })) };
}

/** Dograh publishes even an empty definition, against which no call can be read. */
export function canRun(definition: Definition): definition is Workflow {
  return isWorkflow(definition) && definition.nodes.some(({ type }) => type === "startCall");
}
