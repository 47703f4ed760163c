import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { convert } from "xmlbuilder2";
import { isSampled } from "@/lib/engine/check/create-judge";
import { APPROVAL, startFakeGuild } from "@/test/fakes/guild";
import { onLocalServer, startFakeOpenAi } from "@/test/fakes/openai";
import { startFakeSenso } from "@/test/fakes/senso";
import { bannedWordsIn } from "@/test/fixtures/banned-words";
import { edited, say, withRule } from "@/test/fixtures/builders";
import {
  BIKE_SHOP,
  bikeShopReply,
  GOOD_CALLS,
  LOOKUP,
  PRICE_LIST,
  priceTurn,
  situationOf,
  WRONG_CALL,
} from "@/test/fixtures/scripted-shop";
import { GOOD } from "@/test/harness/gate";
import { runRegraft } from "@/test/harness/program";
import { hasEmbedder } from "@/test/harness/real-embedder";

const folder = mkdtempSync(join(tmpdir(), "regraft-cli-"));
const jsonLines = (calls) => calls.map((call) => JSON.stringify(call)).join("\n");
const readJson = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
const STALE = withRule(BIKE_SHOP, "global", "Gear indexing is $19.");

const FILES = {
  "shop.json": { name: "Shop", workflow_definition: { ...BIKE_SHOP, unknown: 1 } },
  "no-documents.json": edited(BIKE_SHOP, "pricing", { document_uuids: [] }),
  "stale.json": STALE,
  "good.json": GOOD,
  "useless.json": withRule(BIKE_SHOP, "pricing", "Be kind."),
  "one-way.json": { ...GOOD, edges: GOOD.edges.filter(({ id }) => id !== "welcome-booking") },
  "markup.json": withRule(BIKE_SHOP, "pricing", "<b>[x](y)"),
  "rules.txt": "- Never swear.",
  "prices.md": PRICE_LIST,
  "calls.jsonl": jsonLines([WRONG_CALL, ...GOOD_CALLS]),
  "good.jsonl": jsonLines(GOOD_CALLS),
  "two-faults.jsonl": jsonLines([
    WRONG_CALL,
    { id: "gears", turns: [priceTurn("gear indexing", "$19")] },
    ...GOOD_CALLS,
  ]),
  "one-bad.jsonl": `${jsonLines(GOOD_CALLS)}\n{"id": "cut`,
  "unknown-node.json": { id: "x", turns: [priceTurn("wheel truing", "$35", "gone")] },
  "escapes.json": { id: "x", turns: [{ ...WRONG_CALL.turns[0], caller: "How much is the brake bleed?\u001b[2J" }] },
  "policies.jsonl": jsonLines([
    WRONG_CALL,
    ...Array.from({ length: 120 }, (_, index) => ({
      id: `policy-${index}`,
      turns: [{ caller: `Do you fix model R${index}?`, agent: "We repair all tandems.", node: "pricing" }],
    })),
  ]),
  "broken.json": '{\n"nodes": [}',
};

for (const [name, content] of Object.entries(FILES)) {
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
}
mkdirSync(join(folder, "empty"));
const server = await startFakeOpenAi((request) => {
  if (request.model === "unknown")
    return { status: 404, body: { error: { message: "No such model.", code: "model_not_found" } } };
  if (request.model === "judge")
    return { content: '{"turns": [{"turn": 0, "reasoning": "Fine.", "outcome": "pass"}]}' };
  const { system, job, at } = situationOf(request);
  const isStale = system.includes("$19") && job === "gear indexing" && at === "pricing";
  const { text, calls } = isStale ? say("The gear indexing is $19.") : bikeShopReply(request);
  return { content: text, tool_calls: calls };
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

async function regraft(line, env = {}) {
  const { HOME, XDG_CACHE_HOME, REGRAFT_MODELS_DIR } = process.env;
  const options = {
    cwd: folder,
    env: {
      HOME,
      XDG_CACHE_HOME,
      REGRAFT_MODELS_DIR,
      OPENAI_BASE_URL: server.baseUrl,
      REGRAFT_AGENT_MODEL: "shop",
      ...env,
    },
  };
  const ended = await runRegraft(Array.isArray(line) ? line : line.split(" "), options);
  return { ...ended, json: line.includes("--json") && ended.stdout && JSON.parse(ended.stdout) };
}

function expectAFairEstimate(stderr, { requests }) {
  const estimated = Number(/Estimate for replaying: ([\d,]+)/.exec(stderr)[1].replace(",", ""));
  expect(Math.abs(Math.log2(estimated / requests)), `${estimated} for ${requests}`).toBeLessThan(1);
}

const on = (workflow, calls) => `--workflow ${workflow} --calls ${calls} --knowledge prices.md --judge values`;
const SHOP = on("shop.json", "calls.jsonl");

it.each([
  ["validate --candidate good.json", { context: 60 }, "cuts a prompt"],
  ["evolve", { dropsFunctions: true }, "drops them"],
])("regraft %s gives no verdict on a server with %j", async (command, flaw, cause) => {
  const flawed = await startFakeOpenAi(onLocalServer(() => ({ content: "Hello." }), flaw));
  onTestFinished(flawed.close);
  const ended = await regraft(`${command} ${SHOP} --json`, { OPENAI_BASE_URL: flawed.baseUrl });
  expect(ended).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

it("keeps to the vocabulary in the help of every command", async () => {
  const { stdout } = await regraft("--help");
  const commands = stdout
    .split("Commands:")[1]
    .split("Models:")[0]
    .match(/(?<=^ {2})(?!help)[a-z]+/gm);
  expect(commands).toEqual(expect.arrayContaining(["check", "evolve", "restore"]));
  const helps = await Promise.all(commands.map((command) => regraft(`${command} --help`)));
  for (const help of helps) expect(help.stdout).toContain("Options:");
  expect(bannedWordsIn([stdout, ...helps.map((help) => help.stdout)].join("\n"))).toEqual([]);
});

describe("regraft check", () => {
  it("names the wrong answer, its truth, its source and its node", async () => {
    const { status, json } = await regraft(`check ${SHOP} --json`);
    expect([status, json.requests]).toEqual([1, 0]);
    expect(json.calls[0]).toMatchObject({
      id: "brakes",
      turns: [
        {
          reply: "The brake bleed is $90.",
          outcome: "fail",
          failureType: "ungrounded_fabrication",
          truth: "$58",
          citation: "| brake bleed | $58 |",
          speakingNode: "pricing",
          rootNode: "pricing",
          findings: [{ level: "serious", words: "$90", tool: null, truth: "$58", foundBy: "values" }],
          unchecked: [],
        },
      ],
    });
  });

  it("reports one bad call and checks the rest", async () => {
    const { status, json, stderr } = await regraft(`check ${on("shop.json", "one-bad.jsonl")} --json`);
    expect([status, json.calls.length, json.problems.length]).toEqual([0, 3, 1]);
    expect(stderr).toMatch(/Skipped one-bad.jsonl, line 4/);
  });

  it("keeps a caller's control characters away from the terminal", async () => {
    const { stdout } = await regraft(`check ${on("shop.json", "escapes.json")}`);
    expect(stdout).toContain("The “Pricing” node stated a value without looking it up");
    expect(stdout).not.toContain("\u001b");
  });
});

describe("regraft validate", () => {
  it("keeps the order given, and counts the requests that it sent", async () => {
    const before = server.requests.length;
    const { status, json } = await regraft(`validate ${SHOP} --candidate useless.json --candidate good.json --json`);
    expect([status, ...json.candidates.map(({ outcome }) => outcome)]).toEqual([0, "rejected", "survived"]);
    expect(json.requests).toBe(server.requests.length - before);
  });

  it("exits with 1 when nothing survives, and shows a coloured diff", async () => {
    const { status, stdout } = await regraft(`validate ${SHOP} --candidate useless.json`, { FORCE_COLOR: "1" });
    expect(status).toBe(1);
    expect(stdout).toContain("\u001b[32m{+ Be kind.+}");
  });

  it("writes Markdown and JUnit reports in which users' text stays text", async () => {
    await regraft(`validate ${SHOP} --candidate markup.json --candidate good.json --summary r.md --junit r.xml`);
    const [markdown, xml] = ["r.md", "r.xml"].map((name) => readFileSync(join(folder, name), "utf8"));
    expect(markdown).toContain(String.raw`<ins> \<b\>\[x\](y)</ins>`);
    expect(markdown).toContain("### ✅ good.json: passed replay");
    expect(convert(xml, { format: "object" }).testsuites.testsuite).toMatchObject({
      "@failures": "1",
      testcase: [{ "@name": "markup.json", failure: { "@type": "rejected" } }, { "@name": "good.json" }],
    });
  });

  it("holds a removal until it is accepted by its name", async () => {
    const line = `validate ${SHOP} --candidate one-way.json --json`;
    const [held, misnamed] = [await regraft(line), await regraft(`${line} --accept Booking`)];
    expect([held.status, held.json.candidates[0].toAccept]).toEqual([3, ["Welcome to Booking"]]);
    expect([misnamed.status, misnamed.stderr]).toEqual([2, expect.stringContaining('"Welcome to Booking"')]);
    const { status, json } = await regraft([...line.split(" "), "--accept", "Welcome to Booking"]);
    expect([status, json.candidates[0].warnings[0].kind]).toEqual([0, "accepted"]);
  });

  it("finds out whether an unknown endpoint gives several replies, and decides alike", async () => {
    onTestFinished(() => void Object.assign(server, { several: "ignored" }));
    const used = {};
    for (const several of ["ignored", "refused", "given"]) {
      server.several = several;
      const { json, stderr } = await regraft(`validate ${SHOP} --candidate useless.json --candidate good.json --json`);
      expect(json.candidates.map(({ outcome }) => outcome)).toEqual(["rejected", "survived"]);
      expectAFairEstimate(stderr, json);
      used[several] = json.requests;
    }
    expect(used.refused).toBe(used.ignored + 1);
    expect(used.given).toBeLessThan(used.ignored / 3);
  });

  it("exits with 3 when the limit is spent, though one candidate had survived", async () => {
    const { requests } = (await regraft(`validate ${SHOP} --candidate good.json --json`)).json;
    const line = `validate ${SHOP} --candidate good.json --candidate useless.json --max-requests ${requests} --json`;
    const { status, json } = await regraft(line, { REGRAFT_MODEL_CONCURRENCY: "1" });
    expect([status, json.candidates[0].outcome]).toEqual([3, "survived"]);
  });

  it("stops at the request limit, undecided", async () => {
    const { status, json } = await regraft(`validate ${SHOP} --candidate good.json --max-requests 10 --json`);
    expect([status, json.candidates[0].outcome, json.requests]).toEqual([3, "inconclusive", 10]);
  });
});

describe("regraft evolve", () => {
  const evolve = (input, out) => regraft(`evolve ${input} --proposer rules --out ${out} --json`);

  it("writes the survivor, with unknown fields kept", async () => {
    const { status, json } = await evolve(SHOP, "out.json");
    expect(status).toBe(0);
    expect(json.candidates).toMatchObject([
      { operator: "add_tool_requirement", node: "pricing", outcome: "survived", fromMemory: false, applied: true },
      { operator: "append_constraint", outcome: "rejected" },
      { operator: "rewrite_instruction", outcome: "rejected" },
    ]);
    const { workflow_definition } = readJson("out.json");
    expect(workflow_definition).toMatchObject({ unknown: 1, edges: BIKE_SHOP.edges });
    expect(workflow_definition.nodes[1].data.prompt).toContain(LOOKUP);
  });

  it("invents no document id, and says what to upload in every output", async () => {
    const input = on("no-documents.json", "calls.jsonl");
    const { json } = await evolve(input, "waits.json");
    const file = readJson("waits.json");
    expect(file.workflow_definition.nodes[1].data.document_uuids).toEqual([]);
    const { stdout } = await regraft(`evolve ${input} --proposer rules`);
    for (const text of [json.candidates[0].caveats[0], json.beforePublishing[0], file.before_publishing[0], stdout]) {
      expect(text).toContain("Upload prices.md to Dograh");
    }
  });

  it("applies the winners of two failures together", async () => {
    const { json, stderr } = await evolve(on("stale.json", "two-faults.jsonl"), "both.json");
    expectAFairEstimate(stderr, json);
    expect(json.candidates.filter(({ applied }) => applied).map(({ node }) => node)).toEqual(["pricing", "global"]);
    expect(JSON.stringify(readJson("both.json"))).toMatch(/retrieve_from_knowledge_base.+Gear indexing is \$27/);
  });

  it("keeps the run in a data folder, and nothing without one", async () => {
    expect(existsSync(join(folder, ".regraft"))).toBe(false);
    const { status } = await regraft(`evolve ${SHOP} --proposer rules --data kept`);
    const { openStore } = await import("@/lib/store/open-store");
    const { db, close } = await openStore(join(folder, "kept"));
    expect([status, await db.call.count(), await db.candidate.count()]).toEqual([0, 4, 3]);
    await close();
  });

  it("does not replay the patches that an earlier run in the data folder rejected", async () => {
    const run = async () => (await regraft(`evolve ${SHOP} --proposer rules --data twice --json`)).json.candidates;
    const rejectedIn = (all) => all.filter(({ outcome }) => outcome === "rejected").map(({ patch }) => patch);
    const [first, second] = [rejectedIn(await run()), await run()];
    expect(first).toHaveLength(2);
    for (const { patch } of second) expect(first).not.toContainEqual(patch);
    expect(second.map(({ outcome }) => outcome)).toContain("survived");
  });

  it.skipIf(!hasEmbedder)("recalls a fix that survived for another agent in the same data folder", async () => {
    const recalled = async (workflow) => {
      const { json } = await regraft(`evolve ${on(workflow, "calls.jsonl")} --proposer rules --data memory --json`);
      return json.candidates.map(({ fromMemory, origin }) => fromMemory && origin.agentName);
    };
    expect([await recalled("shop.json"), await recalled("useless.json")]).toEqual([
      [false, false, false],
      ["Shop", false, false],
    ]);
  });

  it("is undecided and writes nothing when the model is unreachable", async () => {
    // A port that was merely closed could be taken by another test's server.
    // It waits for the request, since Node's first fetch can miss an earlier reset, and then runs to its time-out.
    const dead = createServer((socket) => socket.once("data", () => socket.resetAndDestroy())).listen(0, "127.0.0.1");
    await once(dead, "listening");
    onTestFinished(() => void dead.close());
    const host = `127.0.0.1:${dead.address().port}`;
    const { status, json } = await regraft(`evolve ${SHOP} --out none.json --json`, {
      OPENAI_BASE_URL: `http://${host}/v1`,
    });
    expect([status, existsSync(join(folder, "none.json"))]).toEqual([3, false]);
    expect(json.candidates.map(({ outcome }) => outcome)).toEqual(Array(3).fill("inconclusive"));
    expect(json.failures[0].reason).toContain(host);
  });
});

describe("spending", () => {
  const VALIDATE = `validate ${SHOP} --candidate good.json --json`;
  const PRICED = { REGRAFT_MODEL_PRICES: "shop=10/10" };

  it("is estimated before and reported after, with unknown cost left unknown", async () => {
    const { json, stderr } = await regraft(`${VALIDATE} --max-cost 1`);
    expect(stderr).toMatch(/Estimate for replaying: [\d,]+ model requests, about .+ tokens, cost unknown/);
    expect(stderr).toContain("--max-cost cannot cap it");
    expect(json.spend).toMatchObject({ requests: json.requests, estimatedRequests: json.requests, cost: null });
  });

  it.each(["--max-cost 0.05", "--max-tokens 5000"])("stops within %s, undecided", async (cap) => {
    const { status, json, stderr } = await regraft(`${VALIDATE} ${cap}`, PRICED);
    expect([status, json.candidates[0].outcome]).toEqual([3, "inconclusive"]);
    expect(json.spend.cost).toBeGreaterThan(0.04);
    expect(json.spend.cost).toBeLessThanOrEqual(0.05);
    expect(stderr).toContain(`more than ${cap.split(" ")[0]} leaves`);
  });

  it("on checking follows the sample, whose left-out turns are never right", async () => {
    const line = "check --workflow shop.json --calls policies.jsonl --knowledge prices.md --sample 50% --json";
    const { json, stderr } = await regraft(line, { REGRAFT_JUDGE_MODEL: "judge" });
    const unseen = json.calls.flatMap(({ turns }) => turns).filter(({ notSampled }) => notSampled);
    const seen = json.requests - Number(isSampled(String(WRONG_CALL.id), 0.5));
    expect(json.counts).toMatchObject({ wrong: 1, notSampled: 120 - seen });
    expect(Math.abs(json.requests - 60)).toBeLessThan(15);
    expect(unseen).toMatchObject(Array(120 - seen).fill({ outcome: "inconclusive", checked: false }));
    const estimated = Number(/Estimate for judging \d+ calls: (\d+) model/.exec(stderr)[1]);
    expect(Math.abs(estimated - json.requests)).toBeLessThan(3);
  });
});

describe("other services", () => {
  it.each([`validate ${SHOP} --candidate good.json --candidate useless.json`, `evolve ${SHOP} --proposer rules`])(
    "Guild sees only the survivor of %s, and changes no outcome",
    async (line) => {
      const guild = await startFakeGuild({ output: { ...APPROVAL, verdict: "reject", reasoning: "Too vague." } });
      const { status, json } = await regraft(`${line} --json`, guild.env);
      expect([status, guild.inputs.length, json.candidates[1].secondOpinion]).toEqual([0, 1, undefined]);
      expect(json.candidates[0]).toMatchObject({ outcome: "survived", secondOpinion: { status: "objects" } });
      expect((await regraft(line, guild.env)).stdout).toMatch(/Guild objects: Too vague.\s+http.+sessions/);
      await guild.close();
    },
  );

  it("Senso checks what no document covers", async () => {
    const senso = await startFakeSenso();
    senso.add("Prices", "The brake bleed is $58.");
    const env = { SENSO_API_KEY: senso.settings.apiKey, SENSO_BASE_URL: senso.settings.baseUrl };
    const { json } = await regraft("check --workflow shop.json --calls calls.jsonl --judge values --json", env);
    await senso.close();
    expect(json.calls[0].turns[0]).toMatchObject({ truth: "$58", source: { name: "Prices (Senso)" } });
  });

  it("regraft models names the role that cannot work", async () => {
    const { status, stdout } = await regraft("models", { REGRAFT_AGENT_MODEL: "unknown" });
    expect([status, stdout]).toEqual([2, expect.stringMatching(/✗ agent .+ was not found/)]);
  });
});

describe("regraft probe", () => {
  it("writes calls in which check finds the wrong answer", async () => {
    expect((await regraft("probe --workflow shop.json --knowledge prices.md --out probed.jsonl")).status).toBe(0);
    const { json } = await regraft(`check ${on("shop.json", "probed.jsonl")} --json`);
    expect(json.counts).toMatchObject({ calls: 7, right: 6, wrong: 1 });
  });
});

it("regraft inspect writes a prompt's facts as a document", async () => {
  const { status, json } = await regraft("inspect --workflow stale.json --out facts.md --json");
  expect([status, json.facts]).toMatchObject([0, [{ node: "global", text: "Gear indexing is $19." }]]);
  expect(readFileSync(join(folder, "facts.md"), "utf8")).toBe("## Global\n\n- Gear indexing is $19.\n");
});

describe("bad input", () => {
  it.each([
    [`check ${on("broken.json", "calls.jsonl")}`, /broken.json, line 2, column 11: this is not valid JSON/],
    [`check ${on("calls.jsonl", "calls.jsonl")}`, /calls.jsonl: it holds calls, not a workflow/],
    [
      `check ${on("shop.json", "unknown-node.json")}`,
      /unknown-node.json, line 1, call "x": turn 1 names the node "gone"/,
    ],
    [`check ${on("shop.json", "empty")}`, /empty: the folder holds no/],
    [`check ${on("shop.json", "missing.json")}`, /missing.json: there is no such file/],
    [`evolve ${SHOP} --out missing/out.json`, /missing: there is no such file or folder/],
    [`evolve ${SHOP} --max-requests many`, /whole number/],
    [`evolve ${SHOP} --max-cost 1,50`, /US dollars/],
    [`check ${SHOP} --sample 10`, /from 0 to 1/],
    [`validate ${SHOP}`, /--candidate/],
    [`check ${SHOP} --calls good.jsonl`, /--calls.+given twice/],
    [`evolve ${SHOP} --out ./calls.jsonl`, /calls.jsonl: it is also an input/],
    [`evolve ${SHOP} --pin nope`, /no call "nope" to pin/],
    [`evolve ${SHOP} --tool-samples shop.json`, /shop.json: it is not a list/],
    [`check ${SHOP} --rules rules.txt`, /only a model that reads whole calls can check rules/],
  ])("%s", async (line, message) => {
    expect(await regraft(`${line} --json`)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });

  it("includes a model that the endpoint does not know", async () => {
    const result = await regraft(`validate ${SHOP} --candidate good.json`, { REGRAFT_AGENT_MODEL: "unknown" });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("No such model.") });
  });
});

it("regraft inspect --knowledge prints the facts, what is not for callers, and the open question", async () => {
  writeFileSync(join(folder, "rivals.csv"), "Item,Our cost,List,Net\nBell,$2,$9,$7\nPump,$5,$20,$20\n");
  const command = "inspect --workflow shop.json --knowledge rivals.csv";
  const { stdout } = await regraft(command);
  for (const words of ["Bell · Net: $7 (unconfirmed)", "Not for callers: Our cost", 'pay: "List" or "Net"?'])
    expect(stdout).toContain(words);
  const [document] = JSON.parse((await regraft(`${command} --json`)).stdout).documents;
  expect(document.facts.at(-1)).toMatchObject({ about: "Pump · Net", value: "$20", place: "row 3", unsettled: false });
  expect(document).toMatchObject({ questions: [{ columns: ["List", "Net"] }], leftOut: [{ why: "internal" }] });
});

it.each(["check", "validate", "evolve", "probe", "inspect", "serve"])(
  "regraft %s --help explains itself",
  async (command) => {
    expect(await regraft(`${command} --help`)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`regraft ${command}`),
    });
  },
);
