import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import type { Database } from "@/lib/store/database";
import { changeConnection } from "./connections";
import { RETRIED } from "./run-states";
import { startSync } from "./start-sync";

const digestOf = (secret: string): Buffer => createHash("sha256").update(secret).digest();

/** Only its digest is kept, so the secret is shown this once. Any earlier one stops working. */
export async function makeCueSecret(db: Database, connectionId: string, by: string): Promise<string> {
  const secret = randomBytes(24).toString("base64url");
  const cueDigest = digestOf(secret).toString("hex");
  await changeConnection(db, connectionId, { cueDigest }, { by, what: "Made a new webhook secret" });
  return secret;
}

/**
 * Dograh's webhooks are unsigned, so one is only a cue to sync and its body is never read. False for a wrong secret and
 * an unknown agent alike. A delivery about a run that is already settled starts nothing.
 */
export async function acceptCue(db: Database, agentId: string, headers: Headers): Promise<boolean> {
  const sent = digestOf(headers.get("authorization")?.replace(/^Bearer +/i, "") ?? "");
  const link = await db.dograhLink.findUnique({ where: { agentId }, select: { connection: true } });
  const expected = link?.connection.cueDigest;
  if (!expected || !timingSafeEqual(sent, Buffer.from(expected, "hex"))) return false;

  const now = new Date();
  await db.dograhLink.updateMany({ where: { agentId }, data: { cuedAt: now } });
  const runId = z.coerce.number().pipe(z.int32()).safeParse(headers.get("x-dograh-workflow-run-id")).data;
  if (runId && (await db.dograhRun.count({ where: { agentId, runId } })) > 0) {
    // The webhook fires once the log is saved.
    const where = { agentId, runId, state: { in: [...RETRIED, "no_log" as const] } };
    const { count } = await db.dograhRun.updateMany({ where, data: { state: "awaiting_log", retryAt: now } });
    if (count === 0) return true;
  }
  await startSync(db, agentId);
  return true;
}
