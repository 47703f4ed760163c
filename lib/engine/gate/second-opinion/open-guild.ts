import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { timeLimit } from "@/lib/base/signals";
import { rootCause } from "@/lib/engine/models/errors";
import { agentInput, eventsSchema, predictionIn, sessionSchema } from "./guild-contract";
import { GUILD_URL, type GuildSettings } from "./guild-settings";
import type { Prediction, Reviewer } from "./opinion";

const FINAL = ["DONE", "ERROR", "INTERRUPTED"];
const FAILED_POLLS = 3;
const LONGEST_DETAIL = 300;

/** `passing` is worth another poll. */
class GuildError extends Error {
  constructor(
    message: string,
    readonly passing = false,
  ) {
    super(message);
  }
}

export function openGuild(settings: GuildSettings, pollMs = 2_000): Reviewer {
  const { apiKey, workspace, agent, baseUrl, timeoutSeconds = 120 } = settings;
  const credentials = Buffer.from(apiKey).toString("base64");
  const secret = apiKey.slice(apiKey.indexOf(":") + 1);
  const safe = (text: string): string =>
    text.replaceAll(credentials, "[key]").replaceAll(secret, "[key]").slice(0, LONGEST_DETAIL);

  async function ask<T>(path: string, schema: z.ZodType<T>, signal: AbortSignal, body?: object): Promise<T> {
    const headers = { authorization: `Basic ${credentials}`, "content-type": "application/json" };
    const url = (baseUrl || GUILD_URL).replace(/\/+$/, "") + path;
    const init = { headers, signal, redirect: "manual", ...(body && { method: "POST", body: JSON.stringify(body) }) };
    const { status, reply } = await fetch(url, init as RequestInit)
      .then(async (response) => ({ status: response.status, reply: jsonOrUndefined(await response.text()) }))
      .catch((error: unknown) => {
        throw new GuildError(`Guild could not be reached (${safe(rootCause(error))}).`, true);
      });
    if (status >= 300) {
      const detail = z.object({ message: z.string() }).safeParse(reply).data?.message;
      const what = { 401: "refused the key", 404: "has no such workspace, agent or session" }[status] ?? "failed";
      const isPassing = status === 429 || status >= 500;
      throw new GuildError(`Guild ${what} (HTTP ${status}${detail ? `: ${safe(detail)}` : ""}).`, isPassing);
    }
    const parsed = schema.safeParse(reply);
    if (!parsed.success) throw new GuildError("Guild's reply could not be read.", true);
    return parsed.data;
  }

  /** The status is read first, so that the events of a finished session are all there. */
  async function poll(session: string, signal: AbortSignal): Promise<Prediction | undefined> {
    const status = (await ask(session, sessionSchema, signal)).root_task?.status ?? "";
    const { items } = await ask(`${session}/events?types=runtime_done,runtime_error&limit=100`, eventsSchema, signal);
    const [prediction] = items.flatMap(({ type, content }) => (type === "runtime_done" && predictionIn(content)) || []);
    if (prediction || !FINAL.includes(status)) return prediction;
    const error = items.find(({ type }) => type === "runtime_error")?.content;
    if (typeof error === "string") throw new GuildError(`The agent on Guild failed (${safe(error)}).`);
    throw new GuildError(`The agent on Guild ended (${status}) with no reply in the expected form.`);
  }

  async function awaitPrediction(id: string, signal: AbortSignal): Promise<Prediction> {
    for (let failures = 0; ; await sleep(pollMs, undefined, { signal })) {
      try {
        const prediction = await poll(`/sessions/${encodeURIComponent(id)}`, signal);
        if (prediction) return prediction;
        failures = 0;
      } catch (error) {
        if (!(error instanceof GuildError && error.passing) || ++failures >= FAILED_POLLS) throw error;
      }
    }
  }

  return {
    name: "Guild",
    async review(submission, cancel) {
      const signal = timeLimit(timeoutSeconds * 1000, cancel);
      const body = { session_type: "api_trigger", agent_input: agentInput(submission), agent_id: agent || undefined };
      let link: string | null = null;
      try {
        // Never sent twice: Guild cannot tell a repeat from a new session, and each is paid for.
        const session = await ask(`/workspaces/${workspace}/sessions`, sessionSchema, signal, body);
        link = session.session_url;
        return { ...(await awaitPrediction(session.id, signal)), link };
      } catch (error) {
        cancel?.throwIfAborted();
        if (signal.aborted)
          return { status: "unavailable", reason: `Guild gave no opinion in ${timeoutSeconds} s.`, link };
        if (error instanceof GuildError) return { status: "unavailable", reason: error.message, link };
        throw error;
      }
    },
  };
}
