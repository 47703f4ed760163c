import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { InputError } from "@/lib/base/input-error";
import { DograhError } from "@/lib/dograh/dograh-error";
import type { Choice } from "@/lib/engine/knowledge/choices";
import { connectPostgresql } from "@/lib/store/drivers/postgresql/connect";
import { connectSqlite, databaseFile } from "@/lib/store/drivers/sqlite/connect";
import { stored } from "@/lib/store/stored/stored";
import { leaseOn } from "./turns";

/** A server that was killed has that long to start again and end its release. */
const LONGEST_WAIT_MS = 90_000;

const LINKS = `SELECT a.id, a.choices, c.url FROM "DograhLink" l JOIN "Agent" a ON a.id = l."agentId"
  JOIN "Connection" c ON c.id = l."connectionId" WHERE l."workflowId" = $1`;
/** One that was cut off has no lease, and only the server can end it. */
const UNDER_WAY = `SELECT 1 FROM "ReleaseIntent" WHERE "openFor" = $1
  UNION ALL SELECT 1 FROM "Lease" WHERE name = $2 AND "expiresAt" > $3`;

/** `choices` are what people have decided about the agent's documents. */
export type Onlooker = { choices: Choice[]; releasesEnded(onWait: () => void): Promise<void>; close(): Promise<void> };

/** One agent of a server that may be running. It only reads, since SQLite's folder has one writer. */
export async function lookOn(folder: string, address: string, workflowId: number): Promise<Onlooker> {
  const url = process.env.DATABASE_URL;
  const noData = new InputError(folder, null, "it holds no data of Regraft's. Check --data and DATABASE_URL.");
  if (!url && !existsSync(databaseFile(folder))) throw noData;
  const sql = await (url ? connectPostgresql(url) : connectSqlite(folder));
  try {
    if (!(await sql.tables()).includes("DograhLink")) throw noData;
    const links = await sql.query<{ id: string; choices: string; url: string }>(LINKS, [workflowId]);
    const agent = links.find((link) => link.url === address);
    const known = links.map((link) => ` It has one at ${link.url}.`).join("");
    if (!agent) throw new InputError(sql.place, null, `it has no agent ${workflowId} at ${address}.${known}`);
    const isUnderWay = async (): Promise<boolean> =>
      (await sql.query(UNDER_WAY, [agent.id, leaseOn(agent.id), new Date().toISOString()])).length > 0;
    return {
      choices: stored("choices", agent.choices),
      async releasesEnded(onWait) {
        const deadline = Date.now() + LONGEST_WAIT_MS;
        for (let looks = 0; await isUnderWay(); looks++) {
          if (looks === 0) onWait();
          if (Date.now() > deadline)
            throw new DograhError(
              "outage",
              "A release that the dashboard began has not ended. See the agent's page, and run this again.",
            );
          await setTimeout(200);
        }
      },
      close: () => sql.close(),
    };
  } catch (error) {
    await sql.close();
    throw error;
  }
}
