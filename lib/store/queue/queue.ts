import type { Queries } from "@/lib/store/database";
import type { Job, JobKind } from "@/lib/store/generated/client";

/** A worker runs one job of each lane at a time. Checks have their own, so new calls never wait behind a repair. */
const LANE_OF = {
  check: "check",
  probe: "repair",
  repair: "repair",
  edit: "repair",
  same_shape: "repair",
  routes: "repair",
  suggest: "repair",
  senso: "senso",
  sync: "sync",
  ask: "ask",
  test: "test",
  briefs: "test",
} as const satisfies Record<JobKind, string>;

export type Lane = (typeof LANE_OF)[JobKind];

export const LANES: Lane[] = [...new Set(Object.values(LANE_OF))];

export function kindsIn(lane: Lane): JobKind[] {
  return (Object.keys(LANE_OF) as JobKind[]).filter((kind) => LANE_OF[kind] === lane);
}

export const laneOf = (kind: JobKind): Lane => LANE_OF[kind];

/** One delivery of a job. `cutOff` counts the runs in a row before it that ended without a word. */
export type Ticket = { id: string; lane: Lane; jobId: string; cutOff: number };

/** Where jobs wait for a worker. It may deliver one twice, so a ticket counts only once it has claimed the row. */
export type Queue = {
  /** Stands or falls with `tx`. `later` holds the job back for a moment. */
  send(tx: Queries, job: Pick<Job, "id" | "kind" | "status">, later?: boolean): Promise<void>;
  next(db: Queries, lane: Lane): Promise<Ticket | null>;
  /** Says that its worker is alive. A ticket that is not kept is delivered again. */
  keep(ticket: Ticket): Promise<void>;
  drop(ticket: Ticket): Promise<void>;
  /** Emits a lane's name when this process sends to it, so that its own worker need not wait for the next look. */
  arrivals: EventTarget;
};

/** A job that takes its process down, as by running out of memory, must not do so for ever. */
export const MOST_CUT_OFF = 10;
