import { InputError } from "@/lib/base/input-error";
import { log } from "@/lib/base/log";
import { checkEnvironment } from "@/lib/server/check-environment";
import { startBackground } from "@/lib/server/worker/chores";
import { openStore } from "@/lib/store/open-store";
import { DEFAULT_DATA } from "./options";
import { untilStopped } from "./until-stopped";

/** Works on a team's jobs and chores until the process is told to stop. */
export async function worker({ data = DEFAULT_DATA }: { data?: string }): Promise<void> {
  if (!process.env.DATABASE_URL) {
    const problem = "is not set. Workers share a PostgreSQL database; on SQLite, `regraft serve` does the jobs itself.";
    throw new InputError("DATABASE_URL", null, problem);
  }
  checkEnvironment();
  const { db, secret, place, close } = await openStore(data);
  const background = startBackground({ db, secret });
  log.info("The worker is running.", { database: place });
  await untilStopped(() => background.stop().then(close));
}
