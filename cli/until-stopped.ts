import { setTimeout } from "node:timers/promises";
import { log } from "@/lib/base/log";

/** How long a model that is busy may hold up the exit. Its job is taken up again either way. */
const STOP_MS = 3_000;

/** Waits until the process is told to stop, and then ends it. `finish` comes first, and keeps its own time. */
export async function untilStopped(stop: () => Promise<void>, finish?: () => Promise<void>): Promise<never> {
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  log.info("Stopping.");
  await finish?.();
  await Promise.race([stop(), setTimeout(STOP_MS)]);
  process.exit(0);
}
