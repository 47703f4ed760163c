import { statSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "@/lib/base/input-error";

const INPUTS = ["workflow", "calls", "knowledge", "tools", "rules", "goals", "scenarios", "toolSamples", "candidate"];
const OUTPUTS = ["out", "summary", "junit"];

/** For a path option. Left alone, a second one would silently take the place of the first. */
export function once(path: string, previous: string | undefined): string {
  if (previous === undefined) return path;
  throw new InvalidArgumentError("It is given twice. Where it takes a folder, put the files in one.");
}

/** `evolve` may update its workflow in place. Any other output would destroy the input that it names. */
export function refuseOverwritingInput(command: Command): void {
  const options = command.opts<Record<string, string | string[] | undefined>>();
  const pathsOf = (names: string[]): string[] => names.flatMap((name) => options[name] ?? []);
  const inputs = pathsOf(INPUTS.filter((name) => name !== "workflow" || command.name() !== "evolve")).map(identityOf);
  for (const path of pathsOf(OUTPUTS)) {
    const identity = identityOf(path);
    if (identity && inputs.includes(identity))
      throw new InputError(path, null, "it is also an input, which writing it would destroy.");
  }
}

function identityOf(path: string): string | null {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev}/${stats.ino}` : null;
  } catch {
    // The command itself says what is wrong with the path.
    return null;
  }
}
