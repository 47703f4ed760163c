import { setTimeout } from "node:timers/promises";
import { DEFAULT_PORT } from "@/lib/server/public-url";
import type { ServerOptions } from "@/lib/server/start-server";

/** How long a model that is busy may hold up the exit. Its job resumes at the next start either way. */
const STOP_MS = 3_000;

/** Serves the dashboard until the process is told to stop. */
export async function serve({
  host = "127.0.0.1",
  port = DEFAULT_PORT,
  data = ".regraft",
  examples = false,
}: Partial<ServerOptions>): Promise<void> {
  const { startServer } = await import("@/lib/server/start-server");
  const { link, folder, stop } = await startServer({ host, port, data, examples });
  console.log(`Regraft is running, with its data in ${folder}\nOpen this link to sign in:\n\n  ${link}\n`);
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  await Promise.race([stop(), setTimeout(STOP_MS)]);
  process.exit(0);
}
