import type { Database } from "./database";

/** What a database has when several processes use it. */
export type Sharing = {
  /** The same database, refusing every write once another run has taken the job that `claim` was for. */
  fenced(claim: string): Database;
  unfenced: Database;
};

export const SHARING = Symbol.for("regraft.sharing");

export function sharingOf(db: Database): Sharing | undefined {
  return (db as { [SHARING]?: Sharing })[SHARING];
}

/** For what holds whoever has the job: money that was spent, a lease to give back. */
export function unfenced(db: Database): Database {
  return sharingOf(db)?.unfenced ?? db;
}

export class ClaimLost extends Error {
  override readonly name = "ClaimLost";
  override readonly message = "This job was cancelled, or another worker has taken it over.";
}
