import { collect, withChecking } from "@/cli/checking";
import type { ExitStatus } from "@/cli/exit-status";
import { EXIT } from "@/cli/exit-status";
import { filesAt, lineSource, refuseIfUnwritable, writeWhole } from "@/cli/files";
import { loadAgent } from "@/cli/load-agent";
import type { TestOptions } from "@/cli/options";
import { formatCost, spendJson } from "@/cli/output/format-candidate";
import {
  describeRuns,
  formatScenario,
  scenarioJson,
  scenariosJunit,
  scenariosMarkdown,
} from "@/cli/output/format-scenarios";
import { print, printJson, warn } from "@/cli/output/terminal";
import { runScenarios } from "@/cli/run-scenarios";
import type { Call } from "@/lib/engine/calls/call";
import { CALL_EXTENSIONS } from "@/lib/engine/calls/call-forms";
import { streamCalls } from "@/lib/engine/calls/read-calls";
import type { Agent } from "@/lib/engine/replay/agent";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
export async function test(options: TestOptions): Promise<ExitStatus> {
  const { agent: given } = await loadAgent(options);
  for (const path of [options.summary, options.junit]) if (path) await refuseIfUnwritable(path);
  const calls = await readPastCalls(given, options.calls);
  const agent = withInferredTools(given, calls);
  return withChecking(
    agent,
    { ...options, calls: undefined },
    async (checking) => {
      const runs = await runScenarios(agent, calls, checking, options.tries);
      const { spend } = checking.models;
      if (checking.stop.reason) warn(`Not every scenario was played. ${checking.stop.reason}`);
      if (options.summary) await writeWhole(options.summary, scenariosMarkdown(runs, spend));
      if (options.junit) await writeWhole(options.junit, scenariosJunit(runs));
      if (options.json) await printJson({ scenarios: runs.map(scenarioJson), ...spendJson(spend) });
      else await print(...runs.map(formatScenario), describeRuns(runs), formatCost(spend));
      if (runs.some(({ outcome }) => outcome === "fail")) return EXIT.wrong;
      return runs.some(({ outcome }) => outcome === "inconclusive") ? EXIT.couldNotTell : EXIT.ok;
    },
    calls[0],
  );
}

/** They are only there for their tools' answers, and are not checked. */
async function readPastCalls({ workflow, tools }: Agent, path: string | undefined): Promise<Call[]> {
  if (!path) return [];
  const { paths } = await filesAt(path, CALL_EXTENSIONS);
  return collect(streamCalls(paths.map(lineSource), workflow, tools, ({ message }) => warn(`Skipped ${message}`)));
}
