import { roleName } from "@/cli/output/role-name";
import { examine } from "@/lib/server/doctor/examine";
import type { Finding } from "@/lib/server/doctor/finding";
import { EXIT, type ExitStatus } from "../exit-status";
import { DEFAULT_DATA } from "../options";
import { colors, plain, print, printJson } from "../output/terminal";

const MARKS: Record<Finding["status"], string> = {
  ok: colors.green("✓"),
  fault: colors.red("✗"),
  unknown: colors.yellow("?"),
  note: "-",
};

export async function doctor(options: { data?: string; sendAlerts?: boolean; json?: boolean }): Promise<ExitStatus> {
  const checks = await examine(options.data ?? DEFAULT_DATA, options.sendAlerts ?? false);
  const lines = checks.map(
    ({ check, status, message }) => `${MARKS[status]} ${plain(roleName(check)).padEnd(15)} ${plain(message)}`,
  );
  await (options.json ? printJson({ checks }) : print(...lines));
  const found = (wanted: Finding["status"]): boolean => checks.some(({ status }) => status === wanted);
  if (found("fault")) return EXIT.badInput;
  return found("unknown") ? EXIT.couldNotTell : EXIT.ok;
}
