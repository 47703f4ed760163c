import type { Listed } from "./listed/check-listed";
import type { Recorded } from "./recorded/check-recorded";
import type { Case, Standing } from "./standing";

/** A claim, with what the call's records and the documents each say of it. */
export type Heard = { check: Case; recorded: Recorded | null; listed: Listed | null };

export const isRight = (said: { standing: Standing } | null): boolean => said?.standing.status === "right";
export const isWrong = (said: { standing: Standing } | null): boolean => said?.standing.status === "wrong";
