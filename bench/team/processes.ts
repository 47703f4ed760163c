import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { SHOP_MODELS } from "@/test/fixtures/bike-shop";
import { PROGRAM } from "@/test/harness/program";

const MOST_LOOKS = 5_000;

/** An empty `url` means SQLite. */
export type Place = { folder: string; url: string; modelUrl: string };

export type Running = { output(): string; end(signal: "SIGKILL" | "SIGTERM"): Promise<number | null> };

/** Starts the built `regraft serve` or `regraft worker`, and waits until it says that it runs. */
export async function startRegraft({ folder, url, modelUrl }: Place, ...command: string[]): Promise<Running> {
  const env = {
    ...process.env,
    DATABASE_URL: url,
    OPENAI_BASE_URL: modelUrl,
    REGRAFT_AGENT_MODEL: SHOP_MODELS.agentModel,
    REGRAFT_JUDGE_MODEL: SHOP_MODELS.judgeModel,
    REGRAFT_PROPOSER_MODEL: SHOP_MODELS.proposerModel,
  };
  const child = spawn(process.execPath, [PROGRAM, ...command, "--data", folder], { env });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  await until(`regraft ${command[0]} to start`, async () => {
    if (child.exitCode !== null) throw new Error(output);
    return output.includes("is running");
  });
  return {
    output: () => output,
    async end(signal) {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

export async function until(what: string, holds: () => Promise<boolean>, everyMs = 20): Promise<void> {
  for (let looks = 0; !(await holds()); looks++) {
    if (looks === MOST_LOOKS) throw new Error(`Gave up waiting for ${what}.`);
    await setTimeout(everyMs);
  }
}
