import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setFlagsFromString } from "node:v8";
import { goFirst } from "@/lib/base/give-way";
import { InputError } from "@/lib/base/input-error";
import { PACKAGE_ROOT } from "@/lib/base/package-root";
import { noteServedUrl } from "@/lib/base/public-url";
import { firstLink } from "@/lib/features/accounts/first-link";
import { openSessions } from "@/lib/features/accounts/open-sessions";
import { emptyUploads } from "@/lib/features/agents/uploads";
import { offerExamples } from "@/lib/features/samples/sample-data";
import { openStore } from "@/lib/store/open-store";
import { checkEnvironment, requireBuilt } from "./check-environment";
import { SERVICES, VIEWS } from "./features";
import { gate } from "./gate";
import type { Handler } from "./http/exchange";
import { onlyReads } from "./http/same-site";
import { serveRequests } from "./http/serve-requests";
import { provideRuntime } from "./runtime";
import { startWarmUp, withWarmUp } from "./warm-up";
import { startBackground } from "./worker/chores";

export type ServerOptions = { host: string; port: number; data: string; examples: boolean; dev?: boolean };

/** `link` signs the owner in, and is null once they have a password. `drain` comes before `stop`. */
type Serving = { link: string | null; place: string; drain(): Promise<void>; stop(): Promise<void> };

/** How long requests under way, such as a release to a slow Dograh, get to finish. */
const GRACE_MS = 25_000;

async function listen(server: Server, { host, port }: ServerOptions): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "another program is using it" : message;
    throw new InputError(`Port ${port}`, null, `${cause}. Pass another with --port.`);
  }
}

/** With `dev`, Next builds each page as it is asked for and as it is edited. `server` then carries its reload messages. */
async function startPages(server: Server, port: number, dev: boolean): Promise<Handler> {
  if (!dev) requireBuilt();
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  // Next hangs its own listeners on this server. It never listens, so no request can go around the gate.
  const httpServer = createServer();
  if (dev) server.on("upgrade", (...upgrade) => httpServer.emit("upgrade", ...upgrade));
  const app = next({ dir: PACKAGE_ROOT, dev, hostname: "127.0.0.1", port, httpServer });
  await app.prepare();
  return app.getRequestHandler();
}

/** Serves the dashboard and the API, with the worker in the same process. */
export async function startServer(options: ServerOptions): Promise<Serving> {
  checkEnvironment();
  // V8 would let the heap grow to four times what is in use, and SQLite's statements are freed only when it collects.
  setFlagsFromString("--heap-growing-percent=20");
  const store = await openStore(options.data);
  const server = createServer();
  try {
    const port = await listen(server, options);
    noteServedUrl(`http://${["0.0.0.0", "::"].includes(options.host) ? "127.0.0.1" : options.host}:${port}`);
    const keys = { db: store.db, secret: store.secret };
    const ready = (async () => {
      const pages = await startPages(server, port, options.dev ?? false);
      const sessions = await openSessions(keys);
      const link = await firstLink(keys);
      if (options.examples) await offerExamples(keys);
      const uploads = await emptyUploads(store.folder);
      provideRuntime({ ...keys, ...SERVICES, sessions: withWarmUp(sessions), views: VIEWS, uploads });
      const running = [startBackground(keys), ...(options.dev ? [] : [startWarmUp(store.db, pages)])];
      return { link, handler: gate(keys, sessions, link, pages), running };
    })();
    server.on("request", (request, response) => onlyReads(request) && goFirst(once(response, "close")));
    const requests = serveRequests(server, async (request, response) => (await ready).handler(request, response));
    const { link, running } = await ready;
    return {
      link: link.url,
      place: store.place,
      drain: () => requests.drain(GRACE_MS),
      stop: () => Promise.all(running.map(({ stop }) => stop())).then(store.close),
    };
  } catch (error) {
    server.close().closeAllConnections();
    await store.close();
    throw error;
  }
}
