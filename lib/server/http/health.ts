import { log } from "@/lib/base/log";
import type { Database } from "@/lib/store/database";
import type { Answer } from "./exchange";

export async function health(db: Database): Promise<Answer> {
  try {
    await db.user.findFirst({ select: { id: true } });
    return { status: 200, json: { status: "ok" } };
  } catch (error) {
    log.error("The health check could not reach the database.", { error });
    return { status: 503, json: { status: "unavailable" } };
  }
}
