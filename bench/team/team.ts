import { setTimeout } from "node:timers/promises";
import { connectPostgresql } from "@/lib/store/drivers/postgresql/connect";
import type { Sql } from "@/lib/store/drivers/sql";
import { connectSqlite } from "@/lib/store/drivers/sqlite/connect";
import { freePort } from "@/scripts/postgres-cluster.mjs";
import { expireMessages } from "@/test/harness/databases";
import { type Place, type Running, startRegraft } from "./processes";
import type { Post } from "./steps";

export type Role = "serve" | "worker";

type Team = {
  sql: Sql;
  post: Post;
  /** Kills the process with no warning, and starts another in its place. */
  kill(role: Role): Promise<void>;
  /** Answers with all that the processes have logged. */
  stop(): Promise<string>;
};

/** A server, and on PostgreSQL a worker beside it. */
export async function startTeam(place: Place, apiToken: string): Promise<Team> {
  const port = String(await freePort());
  const all: Running[] = [];
  const current = new Map<Role, Running>();
  async function start(role: Role): Promise<void> {
    const running = await startRegraft(place, role, ...(role === "serve" ? ["--port", port] : []));
    current.set(role, running);
    all.push(running);
  }
  await Promise.all([start("serve"), place.url && start("worker")]);
  const sql = await (place.url ? connectPostgresql(place.url) : connectSqlite(place.folder));

  /** Ends what nobody has renewed since the kill, which would otherwise take up to 30 s to run out. */
  async function skipTheWait(role: Role, restarted: Promise<void>): Promise<void> {
    const held = await sql.query(`SELECT id, started_on::text AS kept FROM pgboss.job WHERE state = 'active'`);
    if (role === "serve") await sql.run(`DELETE FROM "Lease" WHERE name LIKE 'release:%'`);
    await restarted;
    // A live worker keeps its message once a second.
    await setTimeout(1_500);
    const age = `UPDATE pgboss.job SET started_on = 'epoch' WHERE id = $1 AND started_on = $2`;
    for (const { id, kept } of held) await sql.query(age, [id, kept]);
    await expireMessages(place.url);
  }

  return {
    sql,
    async post(path, body, token = apiToken) {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const response = await fetch(`http://127.0.0.1:${port}${path}`, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
      });
      const answer = await response.text();
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${answer}`);
    },
    async kill(role) {
      await current.get(role)?.end("SIGKILL");
      await (place.url ? skipTheWait(role, start(role)) : start(role));
    },
    async stop() {
      await Promise.all([...all.map(({ end }) => end("SIGTERM")), sql.close()]);
      return all.map(({ output }) => output()).join("");
    },
  };
}
