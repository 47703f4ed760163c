import { DEFAULT_PORT, publicUrl } from "@/lib/base/public-url";
import type { ServerOptions } from "@/lib/server/start-server";
import { DEFAULT_DATA } from "./options";
import { print } from "./output/terminal";
import { untilStopped } from "./until-stopped";

/** Serves the dashboard until the process is told to stop. */
export async function serve({
  host = "127.0.0.1",
  port = DEFAULT_PORT,
  data = DEFAULT_DATA,
  examples = false,
  dev,
}: Partial<ServerOptions>): Promise<void> {
  const { startServer } = await import("@/lib/server/start-server");
  const { link, place, drain, stop } = await startServer({ host, port, data, examples, dev });
  const way = link ? "Open this link to sign in" : "Sign in with your password, or run `regraft recover`";
  void print(`Regraft is running, with its data in ${place}\n${way}:\n\n  ${link ?? publicUrl()}\n`);
  await untilStopped(stop, drain);
}
