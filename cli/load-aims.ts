import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import { placeInList } from "@/lib/base/read-named-list";
import { counted } from "@/lib/base/wording";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { CALL_EXTENSIONS } from "@/lib/engine/calls/call-forms";
import { streamCalls } from "@/lib/engine/calls/read-calls";
import { wasUnavailable } from "@/lib/engine/calls/results";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { conditionsIn, readScenarios } from "@/lib/engine/calls/scenario";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Condition } from "@/lib/engine/workflow/conditions";
import { problemWith } from "@/lib/engine/workflow/conditions";
import { conditionsOf, readGoals } from "@/lib/engine/workflow/goals";
import { canBeReadTwice, filesAt, lineSource, readSource } from "./files";
import type { AgentOptions } from "./options";

type Source = { file: string; place: string; conditions: Condition[] };

async function scenariosAt(root: string): Promise<{ file: string; index: number; scenario: Scenario }[]> {
  const read: Awaited<ReturnType<typeof scenariosAt>> = [];
  for (const file of (await filesAt(root, [".json"])).paths) {
    for (const [index, scenario] of readScenarios(await readSource(file, LIMITS.workflowBytes)).entries()) {
      const twin = read.find((each) => each.scenario.name.toLowerCase() === scenario.name.toLowerCase());
      if (twin)
        throw new InputError(
          file,
          placeInList("scenario", index, scenario.name),
          `${twin.file} has one with the same name.`,
        );
      if (read.push({ file, index, scenario }) > LIMITS.scenarios)
        throw new InputError(root, null, `it holds more than the limit of ${counted(LIMITS.scenarios, "scenario")}.`);
    }
  }
  if (read.length === 0) throw new InputError(root, null, "it holds no scenario.");
  return read;
}

/** An export does not name its tools, and the calls may. */
async function toolsCalledIn(path: string | undefined, { workflow, tools }: Agent): Promise<string[]> {
  if (!path || !(await canBeReadTwice(path))) return [];
  const names = new Set<string>();
  const { paths } = await filesAt(path, CALL_EXTENSIONS);
  for await (const call of streamCalls(paths.map(lineSource), workflow, tools, () => {}))
    for (const made of call.turns.flatMap(toolCallsOf)) if (!wasUnavailable(made)) names.add(made.name);
  return [...names];
}

/** The agent with its goals and scenarios. A condition that no call could meet is refused, and never counted as a miss. */
export async function withAims(
  agent: Agent,
  options: Pick<AgentOptions, "goals" | "scenarios" | "calls">,
): Promise<Agent> {
  const goals = options.goals ? readGoals(await readSource(options.goals, LIMITS.workflowBytes)) : [];
  const scenarios = options.scenarios ? await scenariosAt(options.scenarios) : [];
  const sources: Source[] = [
    ...goals.map((goal, index) => ({
      file: options.goals ?? "",
      place: placeInList("goal", index, goal.name),
      conditions: conditionsOf(goal),
    })),
    ...scenarios.map(({ file, index, scenario }) => ({
      file,
      place: placeInList("scenario", index, scenario.name),
      conditions: conditionsIn(scenario),
    })),
  ];
  let called: string[] | undefined;
  for (const { file, place, conditions } of sources) {
    for (const condition of conditions.filter((each) => problemWith(each, agent.workflow, agent.tools))) {
      if ("tool" in condition) called ??= await toolsCalledIn(options.calls, agent);
      const problem = problemWith(condition, agent.workflow, agent.tools, called);
      if (problem) throw new InputError(file, place, problem);
    }
  }
  return { ...agent, goals, scenarios: scenarios.map(({ scenario }) => scenario) };
}
