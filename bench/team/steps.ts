import { createHash } from "node:crypto";
import type { Sql } from "@/lib/store/drivers/sql";
import type { FakeDefinition } from "@/test/fakes/dograh-store";
import { CALLS, knowledgeFile, priceCall } from "@/test/fixtures/bike-shop";
import { until } from "./processes";
import type { Shop } from "./shops";

export const SYNCED_CALLS = 150;
export const SENT_CALLS = 250;

export type Post = (path: string, body: unknown, token?: string) => Promise<void>;

/** `ask` is what a client sends, and sends again only when it got no answer. `isOver` looks in the database. */
export type Step = {
  name: string;
  /** Whether a worker has a part in it. */
  hasJobs: boolean;
  ask(): Promise<void>;
  isOver(): Promise<boolean>;
  /** A stretch at its end that is too short to be hit by chance. */
  ending?: { name: string; isBegun(): boolean };
};

export function withColleaguesWork(definition: FakeDefinition): FakeDefinition {
  const nodes = definition.nodes?.map((node) =>
    node.id === "prices" ? { ...node, data: { ...node.data, prompt: `Be kind. ${node.data.prompt}` } } : node,
  );
  return { ...definition, nodes };
}

/** One agent's way from its first call to a rollback. */
export function stepsOf(shop: Shop, sql: Sql, post: Post): Step[] {
  const { agentId } = shop;
  const column = async (select: string): Promise<string[]> =>
    (await sql.query(select, [agentId])).map((row) => String(Object.values(row)[0]));
  const has = async (count: number, rows: string): Promise<boolean> =>
    Number(await column(`SELECT count(*) FROM ${rows}`)) >= count;
  const checked = (count: number): Promise<boolean> => has(count, `"Call" WHERE "agentId" = $1 AND due = 0`);
  const released = async (count: number): Promise<boolean> =>
    (await has(count, `"Version" WHERE "agentId" = $1`)) && !(await has(1, `"ReleaseIntent" WHERE "openFor" = $1`));
  const REPAIRS = `"Job" WHERE "agentId" = $1 AND kind = 'repair'`;
  const survivor = async (): Promise<string[]> =>
    column(`SELECT c.id FROM "Candidate" c JOIN "Generation" g ON g.id = c."generationId"
      WHERE c.outcome = 'survived' AND g."repairId" IN (SELECT "repairId" FROM ${REPAIRS}) ORDER BY position LIMIT 1`);
  let isApproved = false;
  const carrying = (version: number): Step["ending"] => ({
    name: "carrying into the draft",
    isBegun: () => shop.live().version_number >= version,
  });
  const isProcessed = async (): Promise<boolean> => shop.fake.documents[0]?.processing_status === "completed";
  const upload = [createHash("sha256").update(knowledgeFile().bytes).digest("hex")];
  async function promote(): Promise<void> {
    const patch = `/api/v1/candidates/${await survivor()}`;
    // An approval that was answered is never sent again, so one that vanished would stop the promotion.
    if (!isApproved) {
      await post(`${patch}/review`, { judgement: "approved", seen: 0 });
      shop.saveDraft(withColleaguesWork(shop.live().workflow_json));
    }
    isApproved = true;
    await post(`${patch}/promote`, { seenLive: 1, upload, carryIntoDraft: true });
  }
  const sent = Array.from({ length: SENT_CALLS }, (_, index) => priceCall(`sent-${index}`, "Flat repair"));

  const sync = (name: string, runs: number, calls: number): Step => ({
    name,
    hasJobs: true,
    async ask() {
      while (shop.fake.runs.size < runs) shop.addCall(CALLS[shop.fake.runs.size] ?? priceCall("", "Brake bleed"));
      await post(`/api/dograh/${agentId}`, {}, shop.cueSecret);
    },
    isOver: () => checked(calls),
  });

  // Most calls come after the repair, which would replay them all.
  return [
    sync("first sync", CALLS.length, CALLS.length),
    {
      name: "repair",
      hasJobs: true,
      async ask() {
        const failureId = await column(`SELECT id FROM "Failure" WHERE "agentId" = $1`);
        // Dograh has lost the price list, so the fix waits for its upload.
        shop.fake.documents.length = 0;
        if (!(await has(1, REPAIRS))) await post(`/api/v1/failures/${failureId}/repairs`, undefined);
      },
      isOver: () => has(1, `${REPAIRS} AND "finishedAt" IS NOT NULL`),
    },
    {
      name: "upload",
      hasJobs: false,
      // The request goes on into the next step, which sends it again as a second click would.
      ask: () => Promise.race([promote(), until("the document", isProcessed, 5)]),
      ending: { name: "sending the file", isBegun: () => shop.writes().length > 0 },
      isOver: isProcessed,
    },
    { name: "promotion", hasJobs: false, ask: promote, ending: carrying(2), isOver: () => released(2) },
    {
      name: "rollback",
      hasJobs: false,
      ask() {
        shop.draftAfterPromotion ??= structuredClone(shop.draft()?.workflow_json ?? {});
        return post(`/api/v1/agents/${agentId}/rollback`, { to: 1, seenLive: 2, carryIntoDraft: true });
      },
      ending: carrying(3),
      isOver: () => released(3),
    },
    {
      name: "import",
      hasJobs: true,
      ask: () => post(`/api/v1/agents/${agentId}/calls`, { calls: sent }),
      isOver: () => checked(CALLS.length + SENT_CALLS),
    },
    sync("long sync", SYNCED_CALLS, SYNCED_CALLS + SENT_CALLS),
  ];
}
