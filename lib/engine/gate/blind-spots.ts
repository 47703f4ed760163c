import { counted } from "@/lib/base/wording";
import { problemIn } from "@/lib/engine/converse/try-scenario";
import type { Agent } from "@/lib/engine/replay/agent";
import { unknownToolIds } from "@/lib/engine/replay/infer-tools";
import { theNode, unplayableNodes } from "@/lib/engine/workflow/graph";
import type { Caveat } from "./evidence";
import type { Entry } from "./plan";
import type { Trial } from "./trial";
import { reachedNodes } from "./untested";

export type Entered = [applies: unknown, kind: Caveat["kind"], text: string];

export const thoseThatApply = (caveats: Entered[]): Caveat[] =>
  caveats.flatMap(([applies, kind, text]) => (applies ? [{ kind, text }] : []));

const MOST_QUOTED = 5;

export const namesOf = ({ workflow }: Agent, ids: string[]): string =>
  new Intl.ListFormat("en").format(ids.map((id) => theNode(workflow, id)));

export const quoted = (names: string[]): string => [...new Set(names)].map((name) => `"${name}"`).join(", ");

/** The changes that no replay vouches for. */
export function blindSpotsOf(live: Agent, entry: Entry, trial: Trial): Caveat[] {
  const { agent, difference, accepted } = entry;
  const dropped = [...trial.dropped];
  const reached = reachedNodes(entry, trial);
  const unreached = difference.changedNodes.filter((id) => !reached.has(id));
  const blind = difference.changedNodes.filter(
    (id) => unknownToolIds(agent, id).length + unknownToolIds(live, id).length > 0,
  );
  const unknown = unplayableNodes(agent.workflow).map(({ id }) => id);
  const stale = (live.scenarios ?? []).filter((scenario) => problemIn(scenario, live)).length;
  return thoseThatApply([
    [
      stale,
      "blind_spot",
      `${counted(stale, "scenario names", "scenarios name")} something that the workflow lacks, and could not be played.`,
    ],
    [unknown.length, "blind_spot", `Replay does not know how Dograh plays ${namesOf(agent, unknown)}.`],
    [unreached.length, "blind_spot", `No replayed turn reached ${namesOf(agent, unreached)}, which it changes.`],
    [
      blind.length,
      "blind_spot",
      `Tools on ${namesOf(agent, blind)} were left out of the replay, since their definitions were not given.`,
    ],
    [
      dropped.length,
      "dropped",
      `Its replies leave out ${quoted(dropped.slice(0, MOST_QUOTED))}${dropped.length > MOST_QUOTED ? " and more" : ""}. No judge model checked whether that matters.`,
    ],
    [
      accepted.length && !trial.takesOutAFix,
      "accepted",
      `A person accepted ${quoted(accepted.map(({ name }) => name))}, which replay could not show to be safe.`,
    ],
  ]);
}
