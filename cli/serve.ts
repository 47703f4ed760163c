import { setTimeout } from "node:timers/promises";
import type { ServerOptions } from "@/lib/server/start-server";

/** How long a model that is busy may hold up the exit. Its job resumes at the next start either way. */
const STOP_MS = 3_000;

/** Serves the dashboard until the process is told to stop. */
export async function serve({
  port = 4180,
  data = ".regraft",
  examples = false,
}: Partial<ServerOptions>): Promise<void> {
  const { startServer } = await import("@/lib/server/start-server");
  const { link, folder, stop } = await startServer({ port, data, examples });
  console.log(`Regraft is running, with its data in ${folder}\nOpen this link to sign in:\n\n  ${link}\n`);
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  await Promise.race([stop(), setTimeout(STOP_MS)]);
  process.exit(0);
}
