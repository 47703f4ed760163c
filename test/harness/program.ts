import { type ChildProcess, execFile } from "node:child_process";
import { resolve } from "node:path";

/** The built command line. */
export const PROGRAM = resolve(import.meta.dirname, "../../dist/regraft.js");

type Ended = { status: number | string; stdout: string; stderr: string };

/** Runs a command to its end, with no variables but `env`. `status` is the exit status, or the signal that killed it. */
export function runRegraft(
  args: string[],
  options: { cwd?: string; env: Record<string, string | undefined> },
  onStart?: (child: ChildProcess) => void,
): Promise<Ended> {
  const env = options.env as NodeJS.ProcessEnv;
  return new Promise((done) => {
    const child = execFile(
      process.execPath,
      [PROGRAM, ...args],
      { ...options, env, maxBuffer: 2 ** 26 },
      (error, stdout, stderr) => done({ status: error?.signal ?? error?.code ?? 0, stdout, stderr }),
    );
    onStart?.(child);
  });
}
