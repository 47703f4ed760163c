import { z } from "zod";
import { required } from "@/lib/base/invariant";
import { rollbackSchema } from "@/lib/features/release/release-schemas";
import { rollBack } from "@/lib/features/release/roll-back";
import { storedCopy } from "@/lib/features/release/stored-copy";
import { id, pageParams, pageSchema, readPage, time } from "@/lib/server/api/fields";
import { operation } from "@/lib/server/api/operation";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { agentsOf } from "@/lib/store/queries/subjects";

const agentSchema = z.object({
  id,
  name: z.string(),
  client: z.string().nullable(),
  connected: z.boolean().describe("False for an agent from files, whose releases do not reach Dograh."),
  liveVersion: z.int(),
});

const versionSchema = z.object({
  number: z.int(),
  createdAt: time,
  release: z
    .object({ by: z.string(), automatic: z.boolean(), candidateId: id.nullable(), restores: z.int().nullable() })
    .nullable()
    .describe("Null for a version that Regraft did not make."),
});

export const releasedSchema = z.object({ liveVersion: z.int().describe("The number of the new version.") });

async function readAgents(
  db: Queries,
  query: Pick<Prisma.AgentFindManyArgs, "where" | "skip" | "take">,
): Promise<z.input<typeof agentSchema>[]> {
  const agents = await db.agent.findMany({
    ...query,
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    select: {
      id: true,
      name: true,
      client: true,
      link: { select: { agentId: true } },
      versions: { orderBy: { number: "desc" }, take: 1, select: { number: true } },
    },
  });
  return agents.map(({ link, versions, ...agent }) => ({
    ...agent,
    connected: link !== null,
    liveVersion: required(versions[0], "a version").number,
  }));
}

export const agentExists = async (db: Queries, id: string): Promise<boolean> =>
  (await db.agent.count({ where: { id } })) > 0;

export const AGENT_OPERATIONS = {
  listAgents: operation(
    {
      method: "GET",
      path: "/agents",
      summary: "List the agents, oldest first",
      guard: { need: "view", lists: true },
      params: pageParams,
      result: pageSchema(agentSchema),
    },
    async ({ db, person }, params) => {
      const where = agentsOf(person);
      return readPage(params, await db.agent.count({ where }), (window) => readAgents(db, { where, ...window }));
    },
  ),
  getAgent: operation(
    {
      method: "GET",
      path: "/agents/{agentId}",
      summary: "Read an agent",
      guard: { need: "view" },
      params: { agentId: id },
      result: agentSchema,
    },
    async ({ db }, { agentId }) => (await readAgents(db, { where: { id: agentId } }))[0] ?? null,
  ),
  listVersions: operation(
    {
      method: "GET",
      path: "/agents/{agentId}/versions",
      summary: "List an agent's versions, the live one first",
      guard: { need: "view" },
      params: { agentId: id, ...pageParams },
      result: pageSchema(versionSchema),
    },
    async ({ db }, { agentId, ...params }) => {
      const where = { agentId };
      const total = await db.version.count({ where });
      if (total === 0) return null;
      return readPage(params, total, async (window) => {
        const select = { number: true, createdAt: true, release: true };
        const versions = await db.version.findMany({ where, select, orderBy: { number: "desc" }, ...window });
        return versions.map((version) => ({ ...version, createdAt: version.createdAt.toISOString() }));
      });
    },
  ),
  getTextForCallers: operation(
    {
      method: "GET",
      path: "/agents/{agentId}/for-callers",
      summary: "Read what a release would upload to Dograh of one knowledge document",
      guard: { need: "view" },
      params: { agentId: id, document: z.string() },
      result: z.object({
        name: z.string(),
        text: z.string(),
        hash: z.string().describe("Give it in a release's `upload`."),
        leftOut: z.array(z.string()),
        questions: z.array(z.string()).describe("While one is open, nothing is uploaded."),
      }),
    },
    ({ db }, { agentId, document }) => storedCopy(db, agentId, document),
  ),
  rollBack: operation(
    {
      method: "POST",
      path: "/agents/{agentId}/rollback",
      summary: "Make the content of version `to` live again, if `seenLive` is still the live version",
      guard: { need: "release" },
      params: { agentId: id },
      body: rollbackSchema.omit({ agentId: true }).strict(),
      result: releasedSchema,
    },
    async (caller, { agentId }, body) =>
      (await agentExists(caller.db, agentId))
        ? { liveVersion: await rollBack(caller, { ...body, agentId }, caller.person) }
        : null,
  ),
};
