import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { isPassingFault, type ModelTest, testModels } from "@/lib/engine/models/test-models";
import { EXIT, type ExitStatus } from "../exit-status";
import { colors, plain, print, printJson } from "../output/terminal";

export async function models(options: { json?: boolean }): Promise<ExitStatus> {
  const tests = await testModels(modelSettingsFromEnv(process.env));
  const faults = tests.filter(({ status }) => status !== "ok" && status !== "built_in");
  const lineOf = (test: ModelTest): string =>
    `${faults.includes(test) ? colors.red("✗") : colors.green("✓")} ${test.role.padEnd(9)} ${plain(test.message)}`;
  await (options.json ? printJson({ models: tests }) : print(...tests.map(lineOf)));
  if (faults.length === 0) return EXIT.ok;
  return faults.every(isPassingFault) ? EXIT.couldNotTell : EXIT.badInput;
}
