import type { ChildProcess } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { node } from "@/test/fixtures/builders";
import { BIKE_SHOP, PRICE_LIST, PRICES } from "@/test/fixtures/scripted-shop";
import { runRegraft } from "@/test/harness/program";
import { DOGRAH_KEY, fakeRun, startFakeDograh } from "./dograh";
import { newAgent, publishDraft, saveDraft } from "./dograh-store";

/** Every secret here holds the word SECRET, so one search finds any leak. */
export const LIVE_SHOP = {
  ...BIKE_SHOP,
  nodes: [
    ...BIKE_SHOP.nodes,
    node("qa", "qa", undefined, { qa_api_key: "SECRET-qa-1111" }),
    node("trigger", "trigger", undefined, { trigger_path: "SECRET-trigger" }),
    node("hook", "webhook", undefined, {
      endpoint_url: "https://crm.example/hooks/SECRET-path",
      custom_headers: [
        { key: "X-Signature", value: "SECRET-signature" },
        { key: "X-Tenant", value: "SECRET-tenant" },
      ],
      payload_template: { run: "{{workflow_run_id}}", shared: "SECRET-payload" },
    }),
  ].map((item) => JSON.parse(JSON.stringify(item))),
};

const BOOK_SLOT = {
  tool_uuid: "tool-1",
  name: "Book slot",
  category: "http_api",
  status: "active",
  definition: {
    config: {
      method: "POST",
      url: "https://shop.example/book?key=SECRET-query",
      headers: { "X-Api-Key": "SECRET-header" },
      preset_parameters: [{ name: "account", value_template: "SECRET-preset" }],
      parameters: [{ name: "day", type: "string", description: "The day" }],
    },
  },
};

/** The bike shop as agent 7 of a stand-in Dograh, and a folder to run commands in. Both go when the test ends. */
export async function openShop(definition = LIVE_SHOP) {
  const fake = await startFakeDograh();
  const folder = mkdtempSync(join(tmpdir(), "regraft-dograh-"));
  onTestFinished(async () => {
    await fake.close();
    rmSync(folder, { recursive: true });
  });
  const agent = newAgent("Bike shop", definition);
  fake.agents.set(7, agent);
  fake.tools.push(structuredClone(BOOK_SLOT));
  fake.addDocument("doc-1", "prices.md", PRICE_LIST);
  const live = () => agent.versions.find(({ status }) => status === "published");
  const read = (name) => readFileSync(join(folder, name), "utf8");
  let child: ChildProcess;

  async function regraft(line, env = {}) {
    const options = { cwd: folder, env: { DOGRAH_API_KEY: DOGRAH_KEY, ...env } };
    const ended = await runRegraft(line.split(" "), options, (started) => (child = started));
    return { ...ended, json: line.includes("--json") && ended.stdout && JSON.parse(ended.stdout) };
  }

  return {
    fake,
    folder,
    agent,
    live,
    read,
    regraft,
    on: `--dograh ${fake.url} --agent 7`,
    kill: () => child.kill("SIGKILL"),
    draft: () => agent.versions.find(({ status }) => status === "draft"),
    writes: () => fake.requests.filter(({ method }) => method !== "GET"),
    files: () =>
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1)),
    addRun(id, change = {}, job = "wheel truing", price = PRICES[job]) {
      const run = { ...fakeRun(id, live().id, `How much is the ${job}?`, `The ${job} is ${price}.`), ...change };
      fake.runs.set(id, run);
      return run;
    },
    /** As a person does in Dograh's editor. */
    release(workflow_definition, at = "2026-02-01T00:00:00Z") {
      saveDraft(agent, { workflow_definition });
      publishDraft(agent, at);
    },
  };
}
