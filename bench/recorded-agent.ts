import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadAgent } from "@/cli/load-agent";
import type { Call } from "@/lib/engine/calls/call";
import { readCalls } from "@/lib/engine/calls/read-calls";
import type { Agent } from "@/lib/engine/replay/agent";
import { fileOf } from "@/test/fixtures/graph-parts";
/** An agent as `regraft pull` writes it, with its calls. A run under api/ holds more of a call, and takes its place. */
export async function readRecordedAgent(folder: string): Promise<{ agent: Agent; calls: Call[] }> {
  const at = (name: string): string => join(folder, name);
  const { agent } = await loadAgent({
    workflow: at("workflow.json"),
    tools: at("tools.json"),
    knowledge: at("knowledge"),
  });
  const runs = (existsSync(at("api")) ? readdirSync(at("api")) : [])
    .filter((name) => name.startsWith("run-"))
    .map((name) => fileOf(name, JSON.parse(readFileSync(at(`api/${name}`), "utf8")).response_body));
  const files = [{ name: "calls.jsonl", bytes: readFileSync(at("calls.jsonl")) }, ...runs];
  const read = await Promise.all(files.map((file) => readCalls([file], agent.workflow, agent.tools)));
  return { agent, calls: [...new Map(read.flatMap(({ calls }) => calls).map((call) => [call.id, call])).values()] };
}
