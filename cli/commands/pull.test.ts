import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { readTools } from "@/lib/engine/workflow/tools";
import { DOGRAH_KEY, listen } from "@/test/fakes/dograh";
import { LIVE_SHOP, openShop } from "@/test/fakes/dograh-shop";
import { newAgent, saveDraft } from "@/test/fakes/dograh-store";
import { edited, fileOf, withRule } from "@/test/fixtures/builders";
import { hasSharedData, sharedPath } from "@/test/harness/shared-data";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const isRunRequest = ({ path }) => /\/runs\/\d+/.test(path);

async function setUp(definition) {
  const shop = await openShop(definition);
  const lines = (name) => shop.read(`out/${name}`).split("\n").filter(Boolean);
  return {
    ...shop,
    pull: () => shop.regraft(`pull ${shop.on} --out out --json`),
    ids: (name = "calls.jsonl") => lines(name).map((line) => JSON.parse(line).id),
  };
}

describe("regraft pull", () => {
  it("writes the published version, in files that check reads as they are", async () => {
    const { regraft, on, agent, addRun, read, writes } = await setUp();
    addRun(1);
    addRun(2, {}, "brake bleed", "$90");
    saveDraft(agent, { workflow_definition: withRule(LIVE_SHOP, "pricing", "Unfinished.") });
    const { status, stdout } = await regraft(`pull ${on} --out out`);
    expect([status, writes()]).toEqual([0, []]);
    expect(stdout).toContain("Pulled version 1 of Bike shop into out: 2 calls, 1 tool and 1 document.");
    expect(read("out/workflow.json")).not.toContain("Unfinished");
    const { json } = await regraft(
      "check --workflow out/workflow.json --tools out/tools.json --calls out/calls.jsonl --knowledge out/knowledge --judge values --json",
    );
    expect(json.calls.map(({ turns }) => turns[0])).toMatchObject([{ outcome: "pass" }, { truth: "$58" }]);
  });

  it("lets no secret reach a file or the output, and no key reach the storage host", async () => {
    const { pull, addRun, files, read, fake } = await setUp(
      edited(LIVE_SHOP, "welcome", { pre_call_fetch_url: "https://crm.example/SECRET-fetch" }),
    );
    const initial_context = {
      first_name: "Ana",
      crm: { accessToken: "SECRET-context", page: "https://me:SECRET-pw@crm.example/?id=4&token=SECRET-link" },
      agent_identifier: "SECRET-trigger",
    };
    const extracted_variables = { day: "Friday", pin: "SECRET-extracted" };
    const gathered_context = { note: "SECRET-gathered", extracted_variables };
    const { logs } = addRun(1, { initial_context, gathered_context });
    const result = `{'sent': 'SECRET-header SECRET-context ${DOGRAH_KEY}', 'refresh_token': 'SECRET-result', 'slots': 3}`;
    logs.realtime_feedback_events.push({ type: "rtf-function-call-end", payload: { result } });
    const { stdout, stderr } = await pull();
    const everything = [stdout, stderr, ...files().map(read), JSON.stringify(fake.storageRequests)].join();
    expect(everything).not.toMatch(new RegExp(`SECRET|${DOGRAH_KEY}|storage-signature`));
    expect(read("out/calls.jsonl")).toMatch(/"first_name":"Ana".*'slots': 3/);
    expect(read("out/calls.jsonl")).toContain('"extracted_variables":{"day":"Friday"');
    expect(fake.storageRequests).toHaveLength(1);
  });

  it("writes no card number, whether said, read out in pieces, or sent to a tool", async () => {
    const { pull, addRun, files, read } = await setUp();
    const said = (who, text) => ({ type: `rtf-${who}`, payload: { text } });
    const card = { card: 4111111111111111 };
    addRun(1, {
      initial_context: card,
      gathered_context: { extracted_variables: card },
    }).logs.realtime_feedback_events.push(
      said("bot-text", "What is your card number?"),
      ...["4242 4242", "4242 4242"].flatMap((part) => [said("user-transcription", part), said("bot-text", "Go on.")]),
      { type: "rtf-function-call-start", payload: { arguments: { number: "4242424242424242" } } },
      { type: "rtf-function-call-end", payload: { result: "{'charged': 4242424242424242, 'ok': True}" } },
    );
    await pull();
    const calls = files().filter((name) => /calls|runs/.test(name));
    expect(calls.map(read).join()).not.toMatch(/4242|4111/);
    expect(read("out/calls.jsonl")).toContain("The wheel truing is $35.");
  });

  it("misses and doubles no run while pages shift, even among runs of the same instant", async () => {
    const { pull, addRun, fake, ids } = await setUp();
    for (const id of range(1, 450)) addRun(id, id > 50 && id < 300 ? { created_at: "2026-06-01T00:01:00.000Z" } : {});
    let pages = 0;
    fake.interfere = ({ path }) => {
      if (!path.includes("/runs?")) return;
      addRun(451 + pages++);
      if (pages === 2) fake.runs.delete(440);
    };
    const { status, json } = await pull();
    expect([status, json.leftOut.failed]).toEqual([3, 1]);
    expect(ids()).toEqual(range(1, 451).filter((id) => id !== 440));
    expect(fake.mostAtOnce).toBeLessThanOrEqual(16);
    fake.interfere = () => undefined;
    expect((await pull()).status).toBe(0);
    expect(ids()).toEqual(range(1, 450 + pages).filter((id) => id !== 440));
  });

  it("fetches only what is new, late logs and calls that have since ended included", async () => {
    const { pull, addRun, fake, ids } = await setUp();
    for (const id of range(1, 250)) addRun(id);
    addRun(240, { logs: {} });
    addRun(245, { is_completed: false });
    expect((await pull()).json).toMatchObject({ calls: 248, leftOut: { open: 1, withoutLog: 1 } });
    for (const id of [240, 245, 251]) addRun(id);
    fake.requests.length = 0;
    expect((await pull()).json).toMatchObject({ calls: 251, fetched: 3 });
    expect(ids()).toEqual(range(1, 251));
    expect(fake.requests.filter(({ path }) => path.includes("/runs"))).toHaveLength(5);
    expect(fake.storageRequests).toHaveLength(1);
  });

  it("finds a run that ends, or appears, far behind the newest", async () => {
    const { pull, addRun, ids } = await setUp();
    addRun(1, { is_completed: false });
    addRun(900_000);
    await pull();
    addRun(1);
    addRun(2);
    await pull();
    expect(ids()).toEqual([1, 2, 900_000]);
  });

  it("keeps each call with the conversation that it ran, and leaves out tests of drafts", async () => {
    const { pull, addRun, release, agent, draft, ids, read } = await setUp();
    addRun(1);
    const second = withRule(LIVE_SHOP, "pricing", "Be kind.");
    release(second, "2026-06-01T00:00:02.500Z");
    addRun(2);
    addRun(3);
    release(edited(second, "hook", { endpoint_url: "https://crm.example/new" }));
    addRun(4);
    saveDraft(agent, { workflow_definition: LIVE_SHOP });
    addRun(5, { definition_id: draft().id });
    addRun(6, { definition_id: null });
    expect((await pull()).json).toMatchObject({ version: 3, draft: 4, leftOut: { draftTests: 2, unknownVersion: 1 } });
    expect([ids(), ids("versions/1/calls.jsonl")]).toEqual([[3, 4], [1]]);
    expect(read("out/versions/1/workflow.json")).not.toContain("Be kind.");
  });

  it("keeps documents inside knowledge/, apart from each other and from the user's own", async () => {
    const names = ["../../up.md", "..\\up.md", "/tmp/UP.md", ".hidden.md", "mine.md", "scan.doc"];
    const document_uuids = [...names.map((_, index) => `d${index}`), "gone"];
    const { pull, fake, folder, files, read, release } = await setUp(edited(LIVE_SHOP, "pricing", { document_uuids }));
    for (const [index, name] of names.entries()) fake.addDocument(`d${index}`, name, `Open at ${index} pm.`);
    for (const index of range(1, 100)) fake.addDocument(`other-${index}`, "other.md", "Another agent's.");
    mkdirSync(join(folder, "out/knowledge"), { recursive: true });
    writeFileSync(join(folder, "out/knowledge/mine.md"), "My own.");
    const { status, json } = await pull();
    expect([status, json.problems.length]).toEqual([0, 2]);
    expect(json.documents).toEqual(["up.md", "up (2).md", "UP (3).md", "_hidden.md", "mine (2).md"]);
    expect(files().filter((name) => name.endsWith(".md") && !name.startsWith("out/knowledge/"))).toEqual([]);
    release(LIVE_SHOP);
    await pull();
    expect(readdirSync(join(folder, "out/knowledge"))).toEqual(["mine.md", "prices.md"]);
    expect(read("out/knowledge/mine.md")).toBe("My own.");
  });

  it("says that it is incomplete when the storage host fails", async () => {
    const { pull, fake } = await setUp();
    fake.files.clear();
    const { status, stderr, json } = await pull();
    expect([status, json.complete, json.documents]).toEqual([3, false, []]);
    expect(stderr).toMatch(/prices.md is left out.*HTTP 404/);
  });

  it("leaves the last pull as it was when killed, and resumes", async () => {
    const { pull, addRun, fake, kill, ids, release, read } = await setUp();
    addRun(1);
    await pull();
    release(withRule(LIVE_SHOP, "pricing", "Be kind."));
    for (const id of range(2, 200)) addRun(id);
    fake.interfere = ({ path }) => void (path.endsWith("/runs/150") && kill());
    expect((await pull()).status).toBe("SIGKILL");
    expect([ids(), JSON.parse(read("out/workflow.json")).version_number]).toEqual([[1], 1]);
    fake.interfere = () => undefined;
    fake.requests.length = 0;
    await pull();
    expect(ids()).toEqual(range(2, 200));
    expect(fake.requests.filter(isRunRequest).length).toBeLessThan(100);
  });

  it("overwrites neither a person's files nor another agent's pull", async () => {
    const { pull, regraft, fake, folder, on, read } = await setUp();
    writeFileSync(join(folder, "workflow.json"), "mine");
    expect([(await regraft(`pull ${on} --out .`)).status, read("workflow.json")]).toEqual([2, "mine"]);
    expect((await regraft(`pull ${on} --out workflow.json`)).status).toBe(2);
    await pull();
    fake.agents.set(8, newAgent("Other", LIVE_SHOP));
    expect((await regraft(`pull --dograh ${fake.url} --agent 8 --out out`)).stderr).toContain("a pull of agent 7");
  });

  it("keeps a copy of a pulled file that was edited", async () => {
    const { pull, folder, files, read } = await setUp();
    await pull();
    expect((await pull()).json.problems).toEqual([]);
    writeFileSync(join(folder, "out/workflow.json"), "my edit");
    expect((await pull()).stderr).toContain("Your edit of workflow.json is now in edited/");
    expect(
      files()
        .filter((name) => name.startsWith("out/edited/"))
        .map(read),
    ).toEqual(["my edit"]);
  });

  it("tells apart no server, another kind of server, a refused key and an unknown agent", async () => {
    const { regraft, fake } = await setUp();
    const keys = [];
    const site = await listen(({ headers }, response) => {
      keys.push(headers["x-api-key"]);
      response.end("<html>");
    });
    onTestFinished(site.close);
    const faultAt = async (url, agent = 7, env = {}) => {
      const { status, json } = await regraft(`pull --dograh ${url} --agent ${agent} --out out --json`, env);
      return [status, json.fault];
    };
    expect(await faultAt(site.url)).toEqual([2, "not_dograh"]);
    expect(await faultAt(fake.url, 7, { DOGRAH_API_KEY: "dgr_wrong" })).toEqual([2, "key_refused"]);
    expect(await faultAt(`${fake.url}/api/v1/`, 8)).toEqual([2, "not_found"]);
    fake.interfere = ({ path }) => (path.endsWith("/health") ? undefined : [307, site.url]);
    expect(await faultAt(fake.url)).toEqual([2, "not_dograh"]);
    expect(keys).toEqual([undefined]);
    fake.interfere = () => "drop";
    expect(await faultAt(fake.url)).toEqual([3, "unreachable"]);
  });
});

describe.skipIf(!hasSharedData)("regraft pull, on a real server's recordings", () => {
  it("gives the same turns and tools as the recordings themselves", async () => {
    const { regraft, fake, read } = await setUp();
    const paths = ["conversations", "voice-calls"].flatMap((kind) =>
      readdirSync(sharedPath("dograh-recorded", kind)).map((name) => sharedPath("dograh-recorded", kind, name)),
    );
    const readAll = async (workflow, tools, calls) => {
      const parts = [readWorkflow(fileOf("w", workflow)).workflow, readTools(fileOf("t", tools))];
      return [parts[1], (await readCalls([fileOf("c", calls)], ...parts)).calls.map(({ turns }) => turns)];
    };
    for (const [index, path] of paths.entries()) {
      const { workflow, tools, run } = JSON.parse(readFileSync(path, "utf8"));
      const agent = newAgent("Recorded", workflow.workflow_definition);
      fake.agents.set(7, agent);
      fake.tools = tools;
      fake.runs = new Map([
        [run.id, { ...run, workflow_id: 7, definition_id: agent.versions[0].id, is_completed: true }],
      ]);
      await regraft(`pull --dograh ${fake.url} --agent 7 --out ${index}`);
      const pulled = ["workflow.json", "tools.json", "calls.jsonl"].map((name) => read(`${index}/${name}`));
      expect(await readAll(...pulled), path).toEqual(await readAll(workflow, tools, run));
      expect(pulled.join(), path).not.toMatch(/dummy-(header|public)|127\.0\.0\.1/);
    }
  });
});
