import { roleName } from "@/cli/output/role-name";
import { tell } from "@/cli/output/terminal";
import { offerToDeleteOldModel } from "@/cli/with-models";
import { gigabytes } from "@/lib/base/wording";
import { deleteOldModel } from "@/lib/engine/models/built-in/old-model";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { isPassingFault, type ModelTest, testModels } from "@/lib/engine/models/test-models";
import { EXIT, type ExitStatus } from "../exit-status";
import { colors, plain, print, printJson } from "../output/terminal";

export async function models(options: { json?: boolean; deleteOld?: boolean }): Promise<ExitStatus> {
  const settings = modelSettingsFromEnv(process.env);
  if (options.deleteOld) {
    const old = await deleteOldModel(settings);
    tell(old ? `Deleted ${old.path}, which took ${gigabytes(old.bytes)}.` : "There is no earlier model to delete.");
  } else await offerToDeleteOldModel(settings);
  const tests = await testModels(settings);
  const faults = tests.filter(({ status }) => status !== "ok" && status !== "built_in");
  const lineOf = (test: ModelTest): string =>
    `${faults.includes(test) ? colors.red("✗") : colors.green("✓")} ${roleName(test.role).padEnd(12)} ${plain(test.message)}`;
  await (options.json ? printJson({ models: tests }) : print(...tests.map(lineOf)));
  if (faults.length === 0) return EXIT.ok;
  return faults.every(isPassingFault) ? EXIT.couldNotTell : EXIT.badInput;
}
