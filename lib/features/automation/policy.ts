import type { z } from "zod";
import { DAY_MS } from "@/lib/base/durations";
import { Refusal } from "@/lib/base/refusal";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import type { Database, Queries } from "@/lib/store/database";
import { type AuditEntry, audit } from "@/lib/store/queries/audit";
import { stored } from "@/lib/store/stored/stored";
import type { policySchema } from "./policy-schema";
import { DEFAULT_POLICY, type Policy } from "./rules";

export async function policyOf(db: Queries, agentId: string): Promise<{ policy: Policy; since: Date | null }> {
  const row = await db.automation.findUnique({ where: { agentId } });
  if (!row) return { policy: DEFAULT_POLICY, since: null };
  const { repairs, repairsPerDay, promotingSince: since } = row;
  return {
    since,
    policy: { repairs, repairsPerDay, promotes: since !== null, ...stored("promotionRules", row.rules) },
  };
}

export function aDayAgo(): Date {
  return new Date(Date.now() - DAY_MS);
}

/** Why Regraft cannot publish this agent at all, or null. */
export function cannotPublish(link: { connection: { readOnly: boolean } } | null): string | null {
  if (!link) return "This agent came from files, so Regraft cannot publish it.";
  return link.connection.readOnly ? "This agent's connection to Dograh is read-only." : null;
}

/** Has the repairs that auto-promotion left to a person weighed again. */
async function weighAgain(db: Queries, agentId: string, since: Date): Promise<void> {
  const where = { failure: { agentId, resolvedIn: null }, job: { finishedAt: { gte: since } } };
  await db.repair.updateMany({ where, data: { followUpAt: new Date() } });
}

function evidenceOf({ repairs, repairsPerDay, promotes, ...rules }: Policy): AuditEntry["evidence"] {
  return {
    ...(repairs && { repairsPerDay }),
    ...(promotes && {
      minimumConfidence: `${rules.minConfidence}%`,
      minimumRealCalls: rules.minRealCalls,
      patchesAllowed: rules.operators.map((operator) => OPERATOR_TITLES[operator]).join(", "),
      promotionsPerDay: rules.promotionsPerDay,
      acceptsSample: rules.acceptsSample,
    }),
  };
}

export function savePolicy(
  db: Database,
  { agentId, ...policy }: z.infer<typeof policySchema>,
  by: string,
): Promise<void> {
  const { repairs, repairsPerDay, promotes, ...rules } = policy;
  return db.$transaction(async (tx) => {
    const agent = await tx.agent.findUnique({
      where: { id: agentId },
      select: { name: true, automation: true, link: { select: { connection: { select: { readOnly: true } } } } },
    });
    if (!agent) throw new Refusal("This agent no longer exists.");
    const obstacle = promotes && cannotPublish(agent.link);
    if (obstacle) throw new Refusal(`${obstacle} Auto-promotion cannot be on.`);
    const promotingSince = promotes ? (agent.automation?.promotingSince ?? new Date()) : null;
    const row = {
      repairs,
      repairsPerDay,
      promotingSince,
      rules: JSON.stringify(rules),
      lookAt: new Date(),
      notice: null,
    };
    await tx.automation.upsert({ where: { agentId }, create: { agentId, ...row }, update: row });
    if (promotingSince) await weighAgain(tx, agentId, promotingSince);
    const summary = `${agent.name}: automatic repairs are ${repairs ? "on" : "off"}, and auto-promotion is ${promotes ? "on" : "off"}.`;
    await audit(tx, {
      kind: "automation",
      agentId,
      by,
      summary,
      path: `/agents/${agentId}/automation`,
      evidence: evidenceOf(policy),
    });
  });
}

/** Stops auto-promotion for every agent. Repairs and automatic rollbacks go on. */
export function setPaused(db: Database, paused: boolean, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    if (paused === (await tx.pause.count()) > 0) return;
    if (paused) await tx.pause.create({ data: { id: 1, by } });
    else {
      await tx.pause.deleteMany();
      await tx.repair.updateMany({ where: { followUpAt: { not: null } }, data: { followUpAt: new Date() } });
    }
    await audit(tx, {
      kind: "automation",
      by,
      summary: `${paused ? "Paused" : "Resumed"} auto-promotion for every agent.`,
    });
  });
}
