import { counted } from "@/lib/base/wording";
import { writeCalls } from "@/lib/engine/calls/write-calls";
import { probeAgent } from "@/lib/engine/probe/probe-agent";
import { EXIT, type ExitStatus } from "../exit-status";
import { refuseIfUnwritable, writeWhole } from "../files";
import { loadAgent } from "../load-agent";
import type { ProbeOptions } from "../options";
import { formatCost, spendJson } from "../output/format-candidate";
import { showProgress } from "../output/progress";
import { colors, indented, plain, print, printJson, warn } from "../output/terminal";
import { withModels } from "../with-models";

export async function probe(options: ProbeOptions): Promise<ExitStatus> {
  const { agent } = await loadAgent(options);
  await refuseIfUnwritable(options.out);
  return withModels(options, undefined, async (models) => {
    const { calls, problems } = await probeAgent(agent, models.agent, {
      questions: options.questions,
      onProgress: (done, total) => showProgress("Asking the agent", `${done} of ${total}`),
    });
    for (const problem of problems) warn(problem);
    const out = calls.length > 0 ? options.out : null;
    if (out) await writeWhole(out, writeCalls(calls));

    if (options.json) {
      await printJson({ calls: calls.length, out, problems, ...spendJson(models.spend) });
    } else {
      const exchanges = calls
        .flatMap(({ turns }) => turns)
        .flatMap(({ caller, reply }) =>
          caller ? [colors.bold(plain(caller)), indented(plain(reply) || "(silence)", 2)] : [],
        );
      const result = out ? `Wrote ${counted(calls.length, "simulated call")} to ${out}.` : "No call was written.";
      await print(...exchanges, "", result, formatCost(models.spend));
    }
    return problems.length > 0 ? EXIT.couldNotTell : EXIT.ok;
  });
}
