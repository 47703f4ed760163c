import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { timeLimit } from "@/lib/base/signals";
import { asDograhError, DograhError, networkCause } from "./dograh-error";
import { createScrubber } from "./secrets/scrub";

const TIMEOUT_MS = 30_000;
const RETRY_WAITS_MS = [200, 1_000];

export type Dograh = {
  address: string;
  key: string;
  get<T>(path: string, schema: z.ZodType<T>): Promise<T>;
  /** The one POST that changes nothing, so a read-only client sends it too. */
  search<T>(body: object, schema: z.ZodType<T>): Promise<T>;
  /** Never retried: a write whose reply is lost may have happened. A read-only client refuses before it sends. */
  write(method: "PUT" | "POST" | "DELETE", path: string, body?: object): Promise<unknown>;
};

export type Access = { address: string; key: string; readOnly?: boolean; signal?: AbortSignal };

const healthSchema = z.object({ status: z.string(), version: z.string() });
const detailSchema = z.object({
  detail: z.union([
    z.string(),
    z
      .object({ errors: z.array(z.object({ id: z.string().nullish(), message: z.string() })) })
      .transform(({ errors }) => errors.map(({ id, message }) => (id ? `"${id}": ${message}` : message)).join("; ")),
  ]),
});

/** The key is sent only once the address has answered as a Dograh server does. */
export async function connect(url: string, key: string): Promise<Dograh & { version: string }> {
  const address = addressOf(url);
  if (!/^[!-~]+$/.test(key)) throw new InputError("Dograh's API key", null, "it holds a character that no key has.");
  const dograh = clientFor({ address, key });
  return { ...dograh, version: await versionOf(dograh) };
}

export async function versionOf(dograh: Dograh): Promise<string> {
  return (await dograh.get("/health", healthSchema)).version;
}

/** For an address that `connect` has accepted. Dograh's keys have no scopes, so read-only is enforced here. */
export function clientFor({ address, key, readOnly, signal }: Access): Dograh {
  const notDograh = (cause: string): DograhError =>
    new DograhError("not_dograh", `${address} is not a Dograh server: ${cause}. Give the address of Dograh's API.`);

  async function send(method: string, path: string, body?: object): Promise<unknown> {
    const isHealth = path === "/health";
    const { status, text } = await fetch(`${address}/api/v1${path}`, {
      method,
      headers: { ...(!isHealth && { "x-api-key": key }), ...(body && { "content-type": "application/json" }) },
      body: body && JSON.stringify(body),
      // Following one would hand the key to wherever it points.
      redirect: "manual",
      signal: timeLimit(TIMEOUT_MS, signal),
    })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch((error: unknown) => {
        signal?.throwIfAborted();
        throw new DograhError("unreachable", `Dograh at ${address} cannot be reached (${networkCause(error)}).`);
      });
    if (status < 300) return jsonOrUndefined(text);
    if (status < 400) throw notDograh("it redirects, and Regraft follows no redirect");
    if (status >= 500 || status === 408 || status === 429) {
      throw new DograhError("outage", `Dograh at ${address} answered with HTTP ${status}.`);
    }
    if (isHealth) throw notDograh(`its health check gave HTTP ${status}`);
    if (status === 401) throw new DograhError("key_refused", `Dograh at ${address} refused the API key.`);
    const detail = createScrubber([key])(detailSchema.safeParse(jsonOrUndefined(text)).data?.detail ?? "no reason");
    throw new DograhError(status === 404 ? "not_found" : "rejected", `Dograh answered HTTP ${status}: ${detail}.`);
  }

  async function read<T>(path: string, schema: z.ZodType<T>, body?: object, attempt = 0): Promise<T> {
    try {
      const reply = schema.safeParse(await send(body ? "POST" : "GET", path, body));
      if (reply.success) return reply.data;
      if (path === "/health") throw notDograh("its health check is not Dograh's");
      throw new DograhError("outage", `The reply of ${address} to ${path.split("?")[0]} cannot be read.`);
    } catch (error) {
      const wait = RETRY_WAITS_MS[attempt];
      if (!asDograhError(error).mayPass || wait === undefined) throw error;
      await setTimeout(wait);
      return read(path, schema, body, attempt + 1);
    }
  }

  return {
    address,
    key,
    get: (path, schema) => read(path, schema),
    search: (body, schema) => read("/knowledge-base/search", schema, body),
    async write(method, path, body) {
      if (readOnly) throw new DograhError("rejected", `The connection to ${address} is read-only.`);
      return send(method, path, body);
    },
  };
}

function addressOf(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new InputError(
      "Dograh's address",
      null,
      "give an http:// or https:// address with no user name or password.",
    );
  }
  return url.origin + url.pathname.replace(/(\/api\/v1)?\/*$/, "");
}
