import { createHash, createHmac, randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@/lib/base/input-error";
import { log } from "@/lib/base/log";
import type { Database } from "@/lib/store/database";
import { sharingOf } from "@/lib/store/sharing";

const SHORTEST = 32;

export const keyFile = (folder: string): string => join(folder, "secret.key");

export const fingerprintOf = (key: Buffer): string => createHmac("sha256", key).update("key check").digest("hex");

/** It is kept outside the database, so a copy of the database alone gives no API key away. */
export function findKey(folder: string): Buffer | null {
  const given = process.env.REGRAFT_SECRET?.trim();
  if (!given) return existsSync(keyFile(folder)) ? readFileSync(keyFile(folder)) : null;
  if (given.length < SHORTEST)
    throw new InputError("REGRAFT_SECRET", null, `needs ${SHORTEST} characters. Make one with: openssl rand -hex 32`);
  // A key file's bytes in hexadecimal are the same key.
  return /^[0-9a-f]{64}$/i.test(given) ? Buffer.from(given, "hex") : createHash("sha256").update(given).digest();
}

function makeKey(folder: string): Buffer {
  const draft = `${keyFile(folder)}.${randomBytes(4).toString("hex")}`;
  writeFileSync(draft, randomBytes(32), { mode: 0o600, flush: true });
  try {
    // Unlike a rename, this leaves the key of another process that shares the folder and came first.
    linkSync(draft, keyFile(folder));
  } catch {
    // Some file systems have no links.
    if (!existsSync(keyFile(folder))) renameSync(draft, keyFile(folder));
  } finally {
    rmSync(draft, { force: true });
  }
  return readFileSync(keyFile(folder));
}

/** The key that seals this database's secrets. The first process to open a database decides which that is. */
export async function sealingKey(db: Database, folder: string): Promise<Buffer> {
  const checked = await db.keyCheck.findFirst();
  let key = findKey(folder);
  if (!key && checked && !sharingOf(db)) {
    log.warn("The data folder has lost its secret.key, so it gets a new one. Enter the saved API keys again.");
    await db.keyCheck.deleteMany();
  }
  if (!checked || !sharingOf(db)) key ??= makeKey(folder);
  if (key) {
    const create = { id: 1, fingerprint: fingerprintOf(key) };
    const { fingerprint } = await db.keyCheck.upsert({ where: { id: 1 }, create, update: {} });
    if (fingerprint === create.fingerprint) return key;
  }
  throw new InputError(
    process.env.REGRAFT_SECRET ? "REGRAFT_SECRET" : keyFile(folder),
    null,
    `${key ? "is not" : "is missing, and must hold"} the key that this database's secrets are sealed with. ` +
      "Every Regraft process needs the same REGRAFT_SECRET, or the same secret.key in its data folder.",
  );
}
