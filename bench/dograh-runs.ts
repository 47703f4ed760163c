import { required } from "@/lib/base/invariant";
import { type FakeDograh, fakeRun } from "@/test/fakes/dograh";

export const LATENCY_MS = 20;
const TURNS = 12;

/** Adds finished runs of twelve turns to the first version of the stand-in's agent 7. */
export function addRuns(fake: FakeDograh, count: number): void {
  const version = required(fake.agents.get(7)?.versions[0], "the first version").id;
  for (let added = 0; added < count; added++) {
    const run = fakeRun(fake.runs.size + 1, version, "How much is a brake bleed?", "The brake bleed is $58.");
    const logs = run.logs as { realtime_feedback_events: object[] };
    const first = logs.realtime_feedback_events;
    const spoken = [first[0], first.at(-1)];
    const later = Array.from({ length: TURNS - 1 }, (_, index) =>
      spoken.map((event) => ({ ...event, turn: index + 2 })),
    );
    logs.realtime_feedback_events = [...first, ...later.flat()];
    fake.runs.set(run.id, run);
  }
}
