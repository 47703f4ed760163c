// A throwaway PostgreSQL on loopback, for tests and benchmarks.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

const DEBIAN = "/usr/lib/postgresql";

/** The folder of PostgreSQL's server programs, if they are installed. */
export function findPostgres() {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...debian];
  return folders.find((folder) => existsSync(join(folder, "initdb")));
}

/** PostgreSQL refuses to run as root. */
function account() {
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : null;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Unless it is `durable`, it does not wait for the disk, which loses data only if the machine itself fails. */
export async function startCluster({ within = tmpdir(), durable = false } = {}) {
  const programs = findPostgres();
  if (!programs) throw new Error("PostgreSQL is not installed. On Debian: sudo apt-get install postgresql");
  const folder = mkdtempSync(join(within, "regraft-postgres-"));
  const user = account();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) => promisify(execFile)(join(programs, program), args, { cwd: folder, ...user });
  const port = await freePort();
  const settings = `-p ${port} -h 127.0.0.1 -k '' -c max_connections=300 -c fsync=${durable}`;
  const start = () => run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", settings);
  const stop = (mode = "fast") => run("pg_ctl", "stop", "-D", "data", "-m", mode);
  await run("initdb", "-D", "data", "-U", "regraft", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  await start();
  return {
    url: `postgresql://regraft@127.0.0.1:${port}/postgres`,
    start,
    stop,
    /** Synchronous, so that it can run as the process exits. */
    remove() {
      spawnSync(join(programs, "pg_ctl"), ["stop", "-D", "data", "-m", "immediate"], { cwd: folder, ...user });
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
