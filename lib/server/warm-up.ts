import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, get } from "node:http";
import { duplexPair } from "node:stream";
import { giveWay } from "@/lib/base/give-way";
import { log } from "@/lib/base/log";
import type { Person } from "@/lib/base/permissions";
import { explain } from "@/lib/base/refusal";
import type { Sessions } from "@/lib/features/accounts/open-sessions";
import { readHistoryAhead } from "@/lib/features/stats/history";
import type { Queries } from "@/lib/store/database";
import { INBOX_ORDER } from "@/lib/store/queries/failure-statuses";
import type { Handler } from "./http/exchange";

const NOBODY: Person = { id: "", name: "Regraft", role: "viewer", client: null };

/** It never leaves this process, and the gate does not know it. */
const COOKIE = `warm-up=${randomUUID()}`;

/** The sessions as the pages see them: they also let the warm-up look. */
export function withWarmUp(sessions: Sessions): Sessions {
  return { ...sessions, personOf: async (cookie) => (cookie === COOKIE ? NOBODY : sessions.personOf(cookie)) };
}

/** Between them, these load most of the code and the queries of every page. */
async function pathsToWarm(db: Queries): Promise<string[]> {
  const failure = await db.failure.findFirst({ orderBy: INBOX_ORDER, select: { id: true, agentId: true } });
  if (!failure) return ["/"];
  const tabs = ["", "/versions", "/knowledge"].map((tab) => `/agents/${failure.agentId}${tab}`);
  return ["/", "/inbox", `/failures/${failure.id}`, ...tabs, `/api/views/estimate?failureId=${failure.id}`];
}

/** Over a connection in memory. The answer is thrown away. */
async function draw(pages: Handler, path: string): Promise<void> {
  const [near, far] = duplexPair();
  createServer((request, response) => pages(request, response).catch(() => far.destroy())).emit("connection", far);
  try {
    const [response] = await once(get({ path, headers: { cookie: COOKIE }, createConnection: () => near }), "response");
    await once(response.resume(), "end");
  } finally {
    near.destroy();
    far.destroy();
  }
}

/** Pays between requests what the first look at a page would: loading its code, and compiling its queries. */
export function startWarmUp(db: Queries, pages: Handler): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;
  async function warm(): Promise<void> {
    await giveWay(signal);
    for (const path of await pathsToWarm(db)) {
      await draw(pages, path);
      await giveWay(signal);
    }
    await readHistoryAhead(db, signal);
  }
  const done = warm().catch(
    (error: unknown) => signal.aborted || log.warn("The pages could not be warmed up.", { problem: explain(error) }),
  );
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await done;
    },
  };
}
