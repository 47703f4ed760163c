import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { marked } from "marked";
import { expect, it, onTestFinished } from "vitest";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { startShopDograh } from "@/test/fakes/dograh-bike-shop";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { sampleAgentReply } from "@/test/fakes/sample-agents";
import { CALLS, SHOP_MODELS, shopScript } from "@/test/fixtures/bike-shop";
import { runRegraft } from "@/test/harness/program";
import { scratchFolder, scratchStore } from "@/test/harness/workshop";

const ROOT = join(import.meta.dirname, "..");
const PAGES = [".", "docs"].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name)),
);

function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), "utf8")), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** As GitHub makes it of a heading. */
const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

it.each(PAGES)("%s has no broken link, anchor or picture", (page) => {
  const relative = tokensOf(page, "link", "image")
    .map(({ href }) => href)
    .filter((href) => !href.startsWith("http"));
  const broken = relative.filter((href) => {
    const [path, anchor] = href.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !tokensOf(target, "heading").map(anchorOf).includes(anchor));
  });
  expect(broken).toEqual([]);
});

/** The page's shell blocks that use `regraft`, each as its lines without comments. */
const blocksOf = (page) =>
  tokensOf(page, "code")
    .filter(({ lang, text }) => lang === "sh" && text.includes("regraft "))
    .map(({ text }) =>
      text
        .replaceAll("\\\n", "")
        .replace(/ +(#.*|&)$/gm, "")
        .split("\n"),
    );

/** The clinic has a wrong answer, and the stand-in cannot play a caller, so a scenario may end in any way. */
const STATUSES = { check: [1], test: [0, 1, 3] };

/** These need the built dashboard or PostgreSQL, so only the parser sees them. It names the first unknown option. */
const ONLY_PARSED = ["serve", "worker", "doctor"];
const LAST_OPTION = "--no-such-option";

function script(request) {
  const asked = JSON.stringify(request.messages);
  if (asked.includes("2 plus 3")) return { content: '{"sum": 5}' };
  if (asked.includes("look_up_opening_hours")) return { tool_calls: [{ function: request.tools[0].function }] };
  const isSample = request.model === SHOP_MODELS.agentModel && /clinic|rental/i.test(request.messages[0].content);
  return isSample ? sampleAgentReply(request) : shopScript(request);
}

const WITH_COMMANDS = PAGES.filter((page) => blocksOf(page).length > 0);

it.each(WITH_COMMANDS)("the commands in %s run as written", { timeout: 180_000 }, async (page) => {
  const [clone, tmp] = [scratchFolder(), scratchFolder()];
  cpSync(join(ROOT, "examples"), join(clone, "examples"), { recursive: true });
  await scratchStore({ folder: join(clone, ".regraft"), url: "" });
  const model = await startFakeOpenAi(script);
  model.several = "given";
  const dograh = await startShopDograh();
  onTestFinished(() => Promise.all([model.close(), dograh.fake.close()]));
  for (const call of CALLS) dograh.addCall(call);
  const env = {
    HOME: process.env.HOME,
    XDG_CACHE_HOME: process.env.XDG_CACHE_HOME,
    REGRAFT_MODELS_DIR: process.env.REGRAFT_MODELS_DIR,
    // No command here may download a model.
    HF_ENDPOINT: model.baseUrl,
    DOGRAH_API_KEY: DOGRAH_KEY,
    OPENAI_BASE_URL: model.baseUrl,
    REGRAFT_AGENT_MODEL: SHOP_MODELS.agentModel,
    REGRAFT_JUDGE_MODEL: SHOP_MODELS.judgeModel,
    REGRAFT_PROPOSER_MODEL: SHOP_MODELS.proposerModel,
  };
  const here = (word) => word.replace(/^\/tmp/, tmp).replace("http://localhost:8000", dograh.fake.url);

  for (const block of blocksOf(page)) {
    let cwd = clone;
    for (const line of block) {
      const words = line.split(/ +/).map(here);
      if (words[0] === "cd") cwd = resolve(cwd, words[1]);
      if (words[0] === "createdb" || !words.includes("regraft")) continue;
      const args = words.slice(words.indexOf("regraft") + 1);
      if (ONLY_PARSED.includes(args[0])) {
        const { stderr } = await runRegraft([...args, LAST_OPTION], { cwd, env });
        expect(stderr, line).toContain(`unknown option '${LAST_OPTION}'`);
      } else {
        const { status, stdout, stderr } = await runRegraft(args, { cwd, env });
        expect(STATUSES[args[0]] ?? [0], `${line}\n${stdout}${stderr}`).toContain(status);
        // A crash exits with 3 too, but prints no result.
        expect(stdout, line).not.toBe("");
      }
    }
  }
});
