import { DEFAULT_PORT } from "@/lib/server/public-url";
import type { ServerOptions } from "@/lib/server/start-server";
import { untilStopped } from "./until-stopped";

/** Serves the dashboard until the process is told to stop. */
export async function serve({
  host = "127.0.0.1",
  port = DEFAULT_PORT,
  data = ".regraft",
  examples = false,
}: Partial<ServerOptions>): Promise<void> {
  const { startServer } = await import("@/lib/server/start-server");
  const { link, place, stop } = await startServer({ host, port, data, examples });
  console.log(`Regraft is running, with its data in ${place}\nOpen this link to sign in:\n\n  ${link}\n`);
  await untilStopped(stop);
}
