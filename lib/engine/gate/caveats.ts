import { counted } from "@/lib/base/wording";
import type { Agent } from "@/lib/engine/replay/agent";
import { unknownToolIds } from "@/lib/engine/replay/infer-tools";
import { libraryFor } from "@/lib/engine/replay/library";
import { findNode, nodeName } from "@/lib/engine/workflow/graph";
import type { CellStatus } from "./evidence";
import type { Entry } from "./plan";
import { STANDARD } from "./rigor";
import { type Trial, tallyOf } from "./trial";
import { reachedNodes, unreplayableEdits } from "./untested";

type Caveat = [count: number, text: string];

const thoseThatApply = (caveats: Caveat[]): string[] => caveats.filter(([count]) => count > 0).map(([, text]) => text);

const namesOf = ({ workflow }: Agent, ids: string[]): string => ids.map((id) => nodeName(workflow, id)).join(", ");

function changedNodesOf({ agent, difference }: Entry): string[] {
  return difference.changedNodes.filter((id) => findNode(agent.workflow, id));
}

/** The changes that no replay exercised. */
export function blindSpotsOf(live: Agent, entry: Entry, trial: Trial): string[] {
  const { agent } = entry;
  const reached = reachedNodes(entry, trial);
  const unreplayable = unreplayableEdits(live, agent);
  const changed = changedNodesOf(entry);
  const unreached = changed.filter((id) => !reached.has(id));
  const blind = changed.filter((id) => unknownToolIds(agent, id).length + unknownToolIds(live, id).length > 0);
  return thoseThatApply([
    [unreached.length, `No replayed turn reached ${namesOf(agent, unreached)}, which it changes.`],
    [unreplayable.length, `Replay cannot test its changes to ${unreplayable.join("; ")}.`],
    [
      blind.length,
      `Tools on ${namesOf(agent, blind)} were left out of the replay, since their definitions were not given.`,
    ],
  ]);
}

/** What a survivor's evidence does not cover. */
export function caveatsOf(live: Agent, entry: Entry, trial: Trial): string[] {
  const { patched, statuses, rigor } = trial;
  const { agent, guards, touchedTurns } = entry;
  const past = guards.filter(({ subject }) => subject.kind === "passing");
  const countOf = (status: CellStatus): number =>
    guards.filter(({ subject }) => statuses.get(subject.id) === status).length;
  const unchecked = past.filter(({ subject }) => {
    const tries = patched.seen(subject);
    return tallyOf(tries).passes > 0 && !tries.some((each) => each.result === "pass" && each.checked);
  }).length;
  const stillWrong = entry.failing.filter(({ subject }) => statuses.get(subject.id) === "still_wrong").length;

  const documentsOn = ({ workflow }: Agent, id: string): string =>
    String(findNode(workflow, id)?.data.document_uuids ?? "");
  const redocumented = changedNodesOf(entry).filter(
    (id) => documentsOn(agent, id) !== documentsOn(live, id) && !libraryFor(agent, documentsOn(agent, id).split(",")),
  );

  const caveats: Caveat[] = [
    [Number(past.length === 0), "No good past turn reaches this change, so only new questions were checked for harm."],
    [
      Number(past.length > 0 && past.every(({ subject }) => subject.call.simulated)),
      "Every call replayed was simulated; none came from a real caller.",
    ],
    [touchedTurns - past.length, `A varied ${past.length} of the ${touchedTurns} turns that it touches were replayed.`],
    [
      Number(rigor === STANDARD),
      "An error rate 10 points above live's is ruled out. One turn that now fails only some of the time can be missed; the thorough gate looks harder.",
    ],
    [stillWrong, `${counted(stillWrong, "failing turn is", "failing turns are")} still wrong.`],
    [countOf("already_failing"), `${counted(countOf("already_failing"), "turn")} failed on the live version too.`],
    [countOf("error"), `${counted(countOf("error"), "turn")} could not be replayed and judged.`],
    [
      unchecked,
      `In ${counted(unchecked, "turn")} the judge found nothing to check, so only the route and tool calls were compared.`,
    ],
    ...blindSpotsOf(live, entry, trial).map((text): Caveat => [1, text]),
    [
      redocumented.length,
      `Lookups on ${namesOf(agent, redocumented)} searched the knowledge. Check that its documents in Dograh say the same.`,
    ],
  ];
  return thoseThatApply(caveats);
}
