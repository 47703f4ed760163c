/** The database cannot be used just now. What was saved is safe, and the same work may succeed later. */
export class StorageError extends Error {
  override readonly name = "StorageError";
}

type Reported = {
  name?: string;
  message?: string;
  code?: string;
  cause?: { kind?: string; originalCode?: string };
  meta?: { driverAdapterError?: Reported };
};

/** The database's own code for an error, or else the driver's, whether or not Prisma has wrapped it. */
export function codeOf(error: unknown): string {
  const reported = (error ?? {}) as Reported;
  const { name, cause, code } = reported.meta?.driverAdapterError ?? reported;
  return String((name === "DriverAdapterError" ? (cause?.originalCode ?? cause?.kind) : code) ?? "");
}

const FULL = /^(13|SQLITE_FULL|53100|ENOSPC)$/;
/** SQLite's I/O errors, which a quota or a cap on a file's size also gives. */
const UNWRITABLE = /^(10|778|1034|1546|4874|SQLITE_IOERR\w*|58030)$/;
/** Stopping, starting, out of connections, closed for maintenance, or read-only during a failover. */
const AWAY = /^(57P0[123]|08...|53300|55000|25006|25P03|DatabaseNotReachable|ConnectionClosed|SocketTimeout|EPIPE)$/;
/** The PostgreSQL driver gives these no code. */
const DROPPED = /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying)/m;

function problemOf(error: unknown): string | null {
  const code = codeOf(error);
  if (FULL.test(code)) return "The database's disk is full. Nothing saved is lost: free some space, and work goes on.";
  if (UNWRITABLE.test(code)) return "The database's disk refused a write. Check its free space and quota.";
  if (AWAY.test(code) || (error instanceof Error && DROPPED.test(error.message)))
    return "The database cannot be reached. Nothing saved is lost, and work goes on once it is back.";
  return null;
}

/** Throws the error again, in plain words if the disk or the connection is at fault. */
export function rethrowPlainly(error: unknown): never {
  const problem = error instanceof StorageError ? null : problemOf(error);
  throw problem ? new StorageError(problem, { cause: error }) : error;
}
