import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { SHOP_MODELS, shopScript } from "@/test/fixtures/bike-shop";
import { PROGRAM } from "@/test/harness/program";

/** A test's server ends before optimised code could pay for its compiling, which takes a fifth of the processor's time. */
const SHORT_LIVED = ["--no-opt", "--liftoff-only", "--min-semi-space-size=64"];

/** Runs the built `regraft serve` from a folder of its own. Rejects with its output if it exits. */
async function serve(folder, env, args) {
  const child = spawn(process.execPath, [...SHORT_LIVED, PROGRAM, "serve", ...args], { cwd: folder, env });
  const exited = once(child, "close");
  let output = "";
  const link = await new Promise((found, failed) => {
    const read = (chunk) => {
      output += chunk;
      const match = output.match(/(http\S+)\n/);
      if (match) found(match[1]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(([status]) => failed(new Error(`Exit status ${status}: ${output}`)));
  });
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    await exited;
  };
  /** Runs another command beside the server, and answers with what it printed. */
  const run = (...command) => execFileSync(process.execPath, [PROGRAM, ...command], { cwd: folder, env }).toString();
  return { link, origin: new URL(link).origin, port: new URL(link).port, stop, run };
}

export const test = base.extend({
  /** React parks a streamed part in a hidden element for a moment, where a locator would find a second copy. */
  page: async ({ page }, use) => {
    for (const method of ["goto", "reload"]) {
      const navigate = page[method].bind(page);
      page[method] = async (...args) => {
        const response = await navigate(...args);
        await expect(page.locator('[hidden][id^="S:"]')).toHaveCount(0);
        return response;
      };
    }
    await use(page);
  },

  /** The scripted model. After `holdAfter(n)` it answers n more requests, and the rest only on `release()`. */
  model: async ({ browserName: _ }, use) => {
    let answersLeft = Number.POSITIVE_INFINITY;
    const held = [];
    let script = shopScript;
    const fake = await startFakeOpenAi(async (request) => {
      if (answersLeft-- <= 0) await new Promise((answer) => held.push(answer));
      return script(request);
    });
    const holdAfter = (count) => {
      answersLeft = count;
    };
    const release = () => {
      holdAfter(Number.POSITIVE_INFINITY);
      for (const answer of held.splice(0)) answer();
    };
    const play = (next) => {
      script = next;
    };
    await use({ ...fake, holdAfter, release, play });
    await fake.close();
  },

  /** More variables for the servers that start from then on. */
  variables: async ({ browserName: _ }, use) => use({}),

  start: async ({ model, variables }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "regraft-e2e-"));
    const inherited = Object.entries(process.env).filter(([name]) => !/^(OPENAI|REGRAFT|SENSO|GUILD)_/.test(name));
    const env = {
      ...Object.fromEntries(inherited),
      OPENAI_BASE_URL: model.baseUrl,
      REGRAFT_AGENT_MODEL: SHOP_MODELS.agentModel,
      REGRAFT_JUDGE_MODEL: SHOP_MODELS.judgeModel,
      REGRAFT_PROPOSER_MODEL: SHOP_MODELS.proposerModel,
    };
    const servers = [];
    await use(async (...args) => {
      servers.push(await serve(folder, { ...env, ...variables }, ["--port", "0", ...args]));
      return servers.at(-1);
    });
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(folder, { recursive: true, force: true });
  },

  /** A fresh server, with the page signed in to it. An error thrown in the page fails the test. */
  server: async ({ start, page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const server = await start();
    await page.goto(server.link);
    await use(server);
    expect(errors).toEqual([]);
  },
});

export const button = (scope, name) => scope.getByRole("button", { name });

export function choose(scope, label, files) {
  const payloads = [files]
    .flat()
    .map(({ name, bytes }) => ({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) }));
  return scope.getByLabel(label, { exact: true }).setInputFiles(payloads);
}

/** Waits for the new address, since the page that is being left may show the very words that a test looks for next. */
export async function go(page, name) {
  const link = page.getByRole("navigation", { name: "Main" }).getByRole("link", { name });
  const path = await link.getAttribute("href");
  await link.click();
  await page.waitForURL(({ pathname }) => pathname === path);
}

export async function addAgent(page, { workflow, knowledge = [], calls = [] }) {
  await go(page, "Agents");
  await page.getByRole("link", { name: "Add from files" }).click();
  await choose(page, "Dograh export", workflow);
  await choose(page, "Knowledge (optional)", knowledge);
  await choose(page, "Calls (optional)", calls);
  await button(page, "Add agent").click();
}

export async function openTab(page, name) {
  const tab = page.getByRole("navigation", { name: "Agent" }).getByRole("link", { name });
  await tab.click();
  await expect(tab).toHaveAttribute("aria-current", "page");
}

/** The nodes drawn for the call's path on a failure's page. */
export const pathNodes = (page) => page.getByRole("list", { name: "The call's path" }).getByRole("button");

export async function openFailure(page) {
  await page.getByRole("region", { name: "Failures" }).getByRole("link").click();
  await expect(page.getByRole("region", { name: "Verdict", exact: true })).toBeVisible();
}
