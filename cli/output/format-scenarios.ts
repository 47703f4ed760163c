import type { ScenarioRun } from "@/cli/run-scenarios";
import { counted } from "@/lib/base/wording";
import { pathOf, toolCallsOf } from "@/lib/engine/calls/call";
import type { ScenarioOutcome } from "@/lib/engine/converse/try-scenario";
import type { Spend } from "@/lib/engine/models/spend";
import { describeSpend } from "@/lib/engine/models/spend";
import { asText, junitOf } from "./reports";
import { colors, indented, plain } from "./terminal";

const MARKS = { pass: "✅", fail: "❌", inconclusive: "⚠️" };

const scoreIn = ({ passed, tries }: ScenarioRun): string => `${passed} of ${counted(tries, "try", "tries")} passed`;

/** The conversation that gave the scenario its outcome, where that is not a pass. */
function linesOf({ outcome, played }: ScenarioRun): string[] {
  const shown = outcome === "pass" ? undefined : played.find((each) => each.outcome === outcome);
  return (shown?.call.turns ?? []).flatMap((turn) => [
    ...(turn.caller === null ? [] : [`Caller: ${turn.caller}`]),
    ...toolCallsOf(turn).map(
      ({ name, arguments: input, answeredFrom }) =>
        `Tool: ${name} ${input}${answeredFrom === "written" ? " (a model made up its answer)" : ""}`,
    ),
    `Agent: ${turn.reply || "(silence)"}`,
  ]);
}

export function describeRuns(runs: ScenarioRun[]): string {
  const count = (wanted: ScenarioOutcome): number => runs.filter(({ outcome }) => outcome === wanted).length;
  const strayed = runs.flatMap(({ played }) => played).reduce((sum, made) => sum + made.strayed, 0);
  const dropped =
    strayed > 0
      ? ` ${counted(strayed, "conversation was", "conversations were")} dropped, because the simulated caller did not keep to its brief.`
      : "";
  return `${counted(runs.length, "scenario")}: ${count("pass")} passed, ${count("fail")} failed, ${count("inconclusive")} inconclusive.${dropped}`;
}

export function formatScenario(run: ScenarioRun): string {
  const mark = { pass: colors.green("✓"), fail: colors.red("✗"), inconclusive: colors.yellow("?") }[run.outcome];
  const title = `${mark} ${colors.bold(plain(run.scenario.name))} ${colors.dim(scoreIn(run))}`;
  if (run.outcome === "pass") return title;
  return [
    title,
    indented(plain(run.reason), 2),
    ...linesOf(run).map((line) => colors.dim(indented(plain(line), 4))),
  ].join("\n");
}

export function scenarioJson({ scenario: { name }, outcome, passed, tries, reason, played }: ScenarioRun): object {
  const conversations = played.map(({ call, verdicts: _, ...made }) => ({
    ...made,
    turns: call.turns.map((turn) => ({
      caller: turn.caller,
      reply: turn.reply,
      nodes: pathOf(turn),
      tools: toolCallsOf(turn).map(({ id: __, ...ran }) => ran),
    })),
    ...(call.extracted && { extracted: call.extracted }),
  }));
  return { name, outcome, passed, tries, reason, conversations };
}

export function scenariosJunit(runs: ScenarioRun[]): string {
  const tests = runs.map((run) => ({
    name: run.scenario.name,
    problem:
      run.outcome === "pass" ? null : { isFailure: run.outcome === "fail", type: run.outcome, message: run.reason },
    output: [`${scoreIn(run)}.`, ...linesOf(run)],
  }));
  return junitOf("regraft test", tests);
}

/** For a pull request or a CI job's page. */
export function scenariosMarkdown(runs: ScenarioRun[], spend: Spend): string {
  const rows = runs.map(
    ({ scenario, outcome, passed, tries, reason }) =>
      `| ${MARKS[outcome]} ${asText(scenario.name)} | ${outcome} | ${passed} of ${tries} | ${outcome === "pass" ? "" : asText(reason)} |`,
  );
  const table = ["| Scenario | Outcome | Tries passed | Why |", "| --- | --- | --- | --- |", ...rows].join("\n");
  return `${["## Regraft", describeRuns(runs), table, asText(`${describeSpend(spend)}.`)].join("\n\n")}\n`;
}
