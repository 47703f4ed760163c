import type { Dograh } from "@/lib/dograh/connect";
import { idsOn, type ListedTool, listTools } from "@/lib/dograh/library";
import { redactTool } from "@/lib/dograh/secrets/redact";
import { readVersions, type Versions } from "@/lib/dograh/versions";
import { readTools, type Tool } from "@/lib/engine/workflow/tools";
import { noteDraft } from "@/lib/features/release/draft-gap";
import { recordVersions } from "@/lib/features/release/record-versions";
import type { Database, Queries } from "@/lib/store/database";
import type { DograhLink } from "@/lib/store/generated/client";
import { reviseAgent, setupOf } from "@/lib/store/queries/agents";

/** The draft, if there is one, and the live version. */
const NEWEST_VERSIONS = 2;

export type Refreshed = { versions: Versions; listedTools: ListedTool[]; tools: Tool[] };

/** Brings the versions, the draft's flag and the tools up to date. Unless `whole`, older versions may be left out. */
export async function refreshAgent(db: Database, dograh: Dograh, link: DograhLink, whole: boolean): Promise<Refreshed> {
  const { agentId, workflowId } = link;
  const newest = await readVersions(dograh, workflowId, whole ? undefined : NEWEST_VERSIONS);
  const isKnown = (await db.version.count({ where: { agentId, dograhId: newest.live.id } })) > 0;
  const versions = whole || isKnown ? newest : await readVersions(dograh, workflowId);
  if (!isKnown) await db.$transaction((tx) => recordVersions(tx, agentId, versions));
  await noteDraft(db, agentId, versions);

  const listedTools = await listTools(dograh);
  return { versions, listedTools, tools: await saveTools(db, agentId, versions, listedTools) };
}

/** Keeps only tools that this agent has carried, since the list holds those of every client. */
export async function saveTools(
  db: Queries,
  agentId: string,
  { live, draft, older }: Versions,
  listed: ListedTool[],
): Promise<Tool[]> {
  const { tools: before } = await setupOf(db, agentId);
  const nodes = [live, ...older, ...(draft ? [draft] : [])].flatMap(({ workflow_json }) => workflow_json.nodes);
  const carried = new Set([...nodes.flatMap((node) => idsOn(node, "tool_uuids")), ...before.flatMap(({ ids }) => ids)]);
  const own = listed.filter(({ tool_uuid }) => carried.has(tool_uuid)).map(redactTool);
  const tools = readTools({ name: "Dograh's list of tools", bytes: Buffer.from(JSON.stringify(own)) });

  const onLive = live.workflow_json.nodes.flatMap((node) => idsOn(node, "tool_uuids"));
  const offered = (all: Tool[]): string =>
    JSON.stringify(all.filter(({ ids }) => ids.some((id) => onLive.includes(id))));
  const data = { tools: JSON.stringify(tools) };
  // Tools have no versions, so a replay made with another definition no longer vouches for its patch.
  if (offered(tools) !== offered(before)) await reviseAgent(db, agentId, data);
  else if (data.tools !== JSON.stringify(before)) await db.agent.update({ where: { id: agentId }, data });
  return tools;
}
