import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { SHOP_MODELS } from "@/test/fixtures/bike-shop";
import { bin } from "../../package.json";

/** `get` asks as the signed-in owner, or with an API token, and refuses any answer but success. */
export type Server = {
  origin: string;
  link: string;
  get(path: string, token?: string): Promise<Buffer>;
  stop(): Promise<void>;
};

/** Runs the built `regraft serve` on a data folder and a scripted model. */
export function serve(folder: string, modelUrl: string): Promise<Server> {
  return serveWith(["--data", folder], {
    OPENAI_BASE_URL: modelUrl,
    OPENAI_API_KEY: "",
    REGRAFT_AGENT_MODEL: SHOP_MODELS.agentModel,
    REGRAFT_JUDGE_MODEL: SHOP_MODELS.judgeModel,
    REGRAFT_PROPOSER_MODEL: SHOP_MODELS.proposerModel,
  });
}

export async function serveWith(options: string[], variables: Record<string, string> = {}): Promise<Server> {
  const child = spawn(process.execPath, [bin.regraft, "serve", "--port", "0", ...options], {
    env: { ...process.env, ...variables },
    stdio: ["ignore", "pipe", "pipe"],
  });
  createInterface(child.stderr).on("line", (line) => line.includes('"level":"info"') || console.error(line));
  const closed = once(child, "close");
  for await (const line of createInterface(child.stdout)) {
    const link = line.match(/http\S+token=\S+/)?.[0];
    if (!link) continue;
    child.stdout.resume();
    const { origin } = new URL(link);
    const { headers } = await fetch(link, { redirect: "manual" });
    const cookie = headers
      .getSetCookie()
      .map((each) => each.split(";")[0])
      .join("; ");
    return {
      origin,
      link,
      async get(path, token) {
        // Sign-in sends those who are signed in elsewhere.
        const session = { cookie: path === "/sign-in" ? "" : cookie };
        const headers: HeadersInit = token ? { authorization: `Bearer ${token}` } : session;
        const response = await fetch(origin + path, { headers, redirect: "manual" });
        if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
        return Buffer.from(await response.arrayBuffer());
      },
      async stop() {
        child.kill();
        await closed;
      },
    };
  }
  throw new Error("The server did not start. Build it first.");
}
