import { setTimeout } from "node:timers/promises";
import type { Transaction } from "@/lib/store/database";
import { type Database, isDuplicate, type Queries } from "@/lib/store/database";
import { MIGRATIONS_TABLE } from "@/lib/store/drivers/migrate";
import { codeOf } from "@/lib/store/drivers/storage-error";
import { Prisma } from "@/lib/store/generated/client";
import { ClaimLost, SHARING, type Sharing } from "@/lib/store/sharing";

type Delegate = Record<string, (args: unknown) => Promise<unknown>>;

const MODELS = new Set(Object.keys(Prisma.ModelName).map((name) => name.replace(/^./, (first) => first.toLowerCase())));
const WRITES = /^(create|update|upsert|delete)/;
/** A serialization failure, a deadlock, and a transaction spoilt by an error that its work caught. */
const CONFLICTS = ["40001", "40P01", "25P02"];
const TRIES = 12;
const TRIES_BESIDE_OTHERS = 3;

/** A duplicate may be a row that arrived after the work looked for it, so it gets a second look. */
async function settled<Value>(attempt: (tries: number) => Promise<Value>): Promise<Value> {
  let duplicates = 0;
  for (let tries = 0; ; tries++) {
    try {
      return await attempt(tries);
    } catch (error) {
      const again = isDuplicate(error) ? duplicates++ === 0 : CONFLICTS.includes(codeOf(error));
      if (!again || tries === TRIES) throw error;
      await setTimeout(Math.random() * 10 * (tries + 1));
    }
  }
}

/** The lock keeps the job from being taken over before the transaction ends, and lets its heartbeat through. */
async function requireClaim(tx: Queries, claim: string): Promise<void> {
  const held = await tx.$executeRaw`SELECT 1 FROM "Job" WHERE claim = ${claim} AND status <> 'queued' FOR KEY SHARE`;
  if (held === 0) throw new ClaimLost();
}

function transaction<Value>(
  db: Database,
  claim: string | null,
  work: (tx: Transaction) => Promise<Value>,
): Promise<Value> {
  return settled((tries) =>
    db.$transaction(async (tx) => {
      // One that keeps losing to others takes a turn alone. LOCK, unlike a query, waits before the snapshot is taken.
      const mode = tries < TRIES_BESIDE_OTHERS ? "ROW SHARE" : "EXCLUSIVE";
      await tx.$executeRawUnsafe(`LOCK TABLE ${MIGRATIONS_TABLE} IN ${mode} MODE`);
      if (claim) await requireClaim(tx, claim);
      const value = await work(tx);
      // PostgreSQL answers the commit of a spoilt transaction with a silent rollback. This query fails instead.
      await tx.$executeRaw`SELECT 1`;
      return value;
    }),
  );
}

/** One write reads nothing first, so it is spared the conflicts of a serializable transaction. */
function fencedWrite(db: Database, claim: string, write: (tx: Queries) => Promise<unknown>): Promise<unknown> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SET TRANSACTION ISOLATION LEVEL READ COMMITTED`;
    await requireClaim(tx, claim);
    return write(tx);
  });
}

function guarded(db: Database, claim: string | null, sharing: () => Sharing): Database {
  const modelOn = (queries: Queries, model: string): Delegate => Reflect.get(queries, model);
  const writer = (model: string, operation: string) => (args: unknown) => {
    const write = async (queries: Queries): Promise<unknown> => modelOn(queries, model)[operation]?.(args);
    return settled(() => (claim ? fencedWrite(db, claim, write) : write(db)));
  };
  const $transaction: Database["$transaction"] = (work) => transaction(db, claim, work);
  return new Proxy(db, {
    get(_, key) {
      if (key === SHARING) return sharing();
      if (key === "$transaction") return $transaction;
      if (typeof key !== "string" || !MODELS.has(key)) return Reflect.get(db, key);
      return new Proxy(modelOn(db, key), {
        get: (model, name) => (WRITES.test(String(name)) ? writer(key, String(name)) : Reflect.get(model, name)),
      });
    },
  });
}

/** Gives PostgreSQL what SQLite has from its single writer: no write or transaction fails for meeting another. */
export function shareDatabase(db: Database): Database {
  const sharing: Sharing = {
    fenced: (claim) => guarded(db, claim, () => sharing),
    unfenced: guarded(db, null, () => sharing),
  };
  return sharing.unfenced;
}
