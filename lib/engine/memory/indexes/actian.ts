import { z } from "zod";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { type Connection, VECTORS, type VectorServer } from "./server-index";

type Reply = { status: number; body: unknown };

const successSchema = z.object({ result: z.unknown() });
const failureSchema = z.object({ status: z.object({ error: z.string() }) });

export function actianServer({ url, apiKey, collection, timeoutMs }: Connection): VectorServer {
  const base = `${url.origin}${url.pathname.replace(/\/$/, "")}/collections/${encodeURIComponent(collection)}`;

  async function send(method: string, path: string, body?: object): Promise<Reply> {
    const response = await fetch(base + path, {
      method,
      headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body: body && JSON.stringify(body),
      redirect: "error",
      signal: AbortSignal.timeout(timeoutMs),
    });
    return { status: response.status, body: jsonOrUndefined(await response.text()) };
  }

  /** After a restart a collection is "not found" until it is opened. Its points are still there. */
  async function onPoints(method: string, path: string, body: object): Promise<unknown> {
    const reply = await send(method, `/points${path}`, body);
    if (reply.status !== 404) return resultOf(reply);
    // Opening one that is already open is refused, so only the second try tells whether it worked.
    await send("POST", "/open", {});
    return resultOf(await send(method, `/points${path}`, body));
  }

  return {
    async open() {
      const { exists } = z.object({ exists: z.boolean() }).parse(resultOf(await send("GET", "/exists")));
      const created = exists ? undefined : await send("PUT", "", { vectors: VECTORS });
      if (created && created.status !== 409) resultOf(created);
      return onPoints("POST", "/count", { exact: true });
    },
    upsert: (points) => onPoints("PUT", "?wait=true", { points }),
    search: (vector, filter, limit) => onPoints("POST", "/search", { vector, filter, limit, with_payload: true }),
  };
}

function resultOf({ status, body }: Reply): unknown {
  if (status < 300) return successSchema.parse(body).result;
  throw new Error(`HTTP ${status} ${failureSchema.safeParse(body).data?.status.error ?? ""}`.trim());
}
