import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it, onTestFinished } from "vitest";
import { uploadNotice } from "@/lib/engine/workflow/apply-patch";
import { exportWorkflow } from "@/lib/engine/workflow/export-workflow";
import { LIVE_SHOP, openShop } from "@/test/fakes/dograh-shop";
import { masked, publishDraft, saveDraft } from "@/test/fakes/dograh-store";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { edited, withRule } from "@/test/fixtures/builders";
import { bikeShopReply } from "@/test/fixtures/scripted-shop";

const FIXED = withRule(LIVE_SHOP, "pricing", "Look it up.");
const PERSONS = {
  workflow_definition: withRule(LIVE_SHOP, "booking", "Unfinished."),
  workflow_configurations: { max_call_duration: 120 },
  template_context_variables: { test_name: "Sam" },
};
const without = (workflow, id) => ({ ...workflow, nodes: workflow.nodes.filter((node) => node.id !== id) });
const dataOf = ({ workflow_json }, id) => workflow_json.nodes.find((node) => node.id === id).data;
const partsOf = ({ workflow_json: { nodes, edges }, workflow_configurations, template_context_variables }) => ({
  workflow_definition: { nodes, edges },
  workflow_configurations,
  template_context_variables,
});
const released = (workflow_definition) => ({
  workflow_definition,
  workflow_configurations: {},
  template_context_variables: {},
});

async function setUp(definition) {
  const shop = await openShop(definition);
  const write = (workflow, notices) =>
    writeFileSync(join(shop.folder, "fixed.json"), exportWorkflow("Shop", masked(workflow), { notices }).json);
  write(FIXED);
  const publish = (flags = "--json", file = "fixed.json", version = 1) =>
    shop.regraft(`publish ${shop.on} --workflow ${file} --expect-version ${version} ${flags}`.trim());
  async function expectRefusal(pattern, ...request) {
    const { status, stdout } = await publish(...(request.length > 0 ? request : [""]));
    expect(stdout).toMatch(pattern);
    expect(stdout).not.toContain("SECRET");
    expect([status, shop.writes()]).toEqual([1, []]);
  }
  return { ...shop, write, publish, expectRefusal, pull: () => shop.regraft(`pull ${shop.on} --out out`) };
}

describe("regraft publish", () => {
  it("leaves every secret as it was through pull, evolve, publish and a rollback", async () => {
    const { pull, publish, release, regraft, addRun, live, draft, writes } = await setUp();
    const model = await startFakeOpenAi((request) => {
      const { text, calls } = bikeShopReply(request);
      return { content: text, tool_calls: calls };
    });
    onTestFinished(model.close);
    addRun(1, {}, "brake bleed", "$90");
    for (const [index, job] of ["chain replacement", "puncture repair", "wheel truing"].entries())
      addRun(index + 2, {}, job);
    await pull();
    const evolved = await regraft(
      "evolve --workflow out/workflow.json --tools out/tools.json --calls out/calls.jsonl --knowledge out/knowledge --judge values --proposer rules --out evolved.json",
      { OPENAI_BASE_URL: model.baseUrl, REGRAFT_AGENT_MODEL: "shop" },
    );
    expect(evolved.status).toBe(0);
    const { status, json } = await publish("--json", "evolved.json");
    expect([status, json.outcome, json.version, draft()]).toEqual([0, "published", 2, undefined]);
    const { prompt } = dataOf(live(), "pricing");
    expect(prompt).toContain("retrieve_from_knowledge_base");
    expect(partsOf(live())).toEqual(released(edited(LIVE_SHOP, "pricing", { prompt })));
    expect(Object.keys(writes()[0].body)).toEqual(["workflow_definition"]);

    expect((await publish("--json", "out/workflow.json", 2)).json).toMatchObject({ outcome: "published", version: 3 });
    expect(partsOf(live())).toEqual(released(LIVE_SHOP));

    release(edited(LIVE_SHOP, "bye", { prompt: "A person's later edit." }));
    const stale = await publish("", "evolved.json", 4);
    expect([stale.status, stale.stdout]).toEqual([1, expect.stringContaining("made from a workflow other than")]);
  });

  it("keeps today's key and headers on a rollback across a change of them", async () => {
    const { pull, publish, release, live } = await setUp();
    await pull();
    const headers = [
      { key: "X-Tenant", value: "SECRET-tenant-2" },
      { key: "X-Signature", value: "SECRET-signature-2" },
    ];
    release(edited(edited(FIXED, "qa", { qa_api_key: "SECRET-qa-2222" }), "hook", { custom_headers: headers }));
    expect((await publish("", "out/workflow.json", 2)).status).toBe(0);
    expect(dataOf(live(), "qa").qa_api_key).toBe("SECRET-qa-2222");
    expect(dataOf(live(), "hook").custom_headers).toEqual(headers.toReversed());
  });

  it.each([
    ["qa", /hides qa_api_key/],
    ["hook", /hides endpoint_url.*hides custom_headers/s],
  ])("refuses a hidden secret of the node %s once that node is deleted", async (id, message) => {
    const { pull, release, expectRefusal } = await setUp();
    await pull();
    release(without(FIXED, id));
    await expectRefusal(message, "", "out/workflow.json", 2);
  });

  it.each([
    [
      "a changed id on a node with a key",
      JSON.parse(JSON.stringify(FIXED).replace('"id":"qa"', '"id":"q"')),
      /qa_api_key/,
    ],
    ["a file without the live trigger", without(FIXED, "trigger"), /turn off the live address/],
    ["an unknown document", edited(FIXED, "pricing", { document_uuids: ["doc-9"] }), /document doc-9/],
    ["an unknown tool", edited(FIXED, "booking", { tool_uuids: ["tool-9"] }), /tool tool-9/],
  ])("refuses %s", async (_, workflow, message) => {
    const { write, expectRefusal } = await setUp();
    write(workflow);
    await expectRefusal(message);
  });

  it("refuses until each notice is met", async () => {
    const { write, expectRefusal, fake, publish } = await setUp();
    write(FIXED, ["Ask the owner."]);
    await expectRefusal(/Ask the owner/);
    write(FIXED, [
      "Upload hours.md to Dograh and attach it to the node Booking before publishing. The fix does not work without it.",
    ]);
    await expectRefusal(/without hours.md. Upload it/);
    const notices = [
      uploadNotice(FIXED, { operator: "add_tool_requirement", node: "booking", awaitsUpload: ["a/hours.md"] }),
    ];
    write(FIXED, notices);
    await expectRefusal(/without hours.md. Upload it/);
    fake.addDocument("doc-2", "hours.md", "Open at 9.");
    await expectRefusal(/Dograh has it as doc-2/);
    write(edited(FIXED, "booking", { document_uuids: ["doc-2"] }), notices);
    fake.documents[0].processing_status = "processing";
    await expectRefusal(/has not processed/);
    fake.documents[0].processing_status = "completed";
    expect((await publish()).status).toBe(0);
  });

  it("shows the difference when the live version moved", async () => {
    const { release, expectRefusal } = await setUp();
    release(withRule(LIVE_SHOP, "booking", "Ask for a name."));
    await expectRefusal(/Version 2 is live, not version 1.*Booking · Prompt.*\{\+ Ask for a name.\+\}/s);
  });

  it("makes no version of a file that is live", async () => {
    const { write, publish, writes } = await setUp();
    write(LIVE_SHOP);
    expect([(await publish()).json.outcome, writes()]).toEqual(["already_live", []]);
  });

  it("keeps a legacy pre-call fetch on, and the summaries of unchanged nodes only", async () => {
    const legacy = (workflow) => edited(workflow, "welcome", { pre_call_fetch_enabled: true });
    const { write, publish, live } = await setUp({ ...legacy(LIVE_SHOP), node_summaries: { pricing: "a", bye: "b" } });
    write(legacy(FIXED));
    expect((await publish()).status).toBe(0);
    expect(dataOf(live(), "welcome").pre_call_fetch_mode).toBe("always");
    expect(live().workflow_json.node_summaries).toEqual({ bye: "b" });
  });
});

describe("a person's draft", () => {
  it.each([
    ["a prompt", { workflow_definition: PERSONS.workflow_definition }],
    ["settings", { workflow_configurations: PERSONS.workflow_configurations }],
    ["a header", { workflow_definition: edited(LIVE_SHOP, "hook", { custom_headers: [] }) }],
    ["a removed field", { workflow_definition: edited(LIVE_SHOP, "welcome", { greeting: undefined }) }],
  ])("stops a release when it differs in %s", async (_, body) => {
    const { agent, expectRefusal } = await setUp();
    saveDraft(agent, body);
    await expectRefusal(/overwrite a draft.*--keep-draft/s);
  });

  it("blocks nothing when only saving and QA set it apart from the live version", async () => {
    const created = edited(LIVE_SHOP, "pricing", { wait_for_user_response: true });
    const { agent, publish, draft } = await setUp({ ...created, node_summaries: { bye: "b" } });
    saveDraft(agent, { workflow_definition: { ...masked(created), viewport: { x: 9, y: 9, zoom: 2 } } });
    expect([(await publish()).status, draft()]).toEqual([0, undefined]);
  });

  it("is neither shipped nor lost with --keep-draft, model keys included", async () => {
    const { agent, publish, live, draft, files } = await setUp();
    const llm = { api_key: "SECRET-llm-3333" };
    live().workflow_configurations = { llm };
    const persons = { ...PERSONS, workflow_configurations: { llm, max_call_duration: 120 } };
    saveDraft(agent, persons);
    expect((await publish("--keep-draft --json")).json).toMatchObject({ outcome: "published", draft: "persons" });
    expect(partsOf(live())).toEqual({ ...released(FIXED), workflow_configurations: { llm } });
    expect([partsOf(draft()), files()]).toEqual([persons, ["fixed.json"]]);
  });

  it.each([
    ["changes a key", { workflow_definition: edited(LIVE_SHOP, "qa", { qa_api_key: "SECRET-qa-2222" }) }],
    ["deletes a node with a key", { workflow_definition: without(LIVE_SHOP, "qa") }],
    ["adds a model key", { workflow_configurations: { llm: { api_key: "SECRET-llm-3333" } } }],
  ])("cannot be kept when it %s", async (_, body) => {
    const { agent, expectRefusal } = await setUp();
    saveDraft(agent, body);
    await expectRefusal(/would lose one of the keys/, "--keep-draft");
  });

  it.each([
    ["the person's draft", PERSONS],
    ["the live version", null],
  ])("is %s again after Dograh refuses to publish", async (_, persons) => {
    const { agent, fake, publish, live, draft } = await setUp();
    if (persons) saveDraft(agent, persons);
    const detail = { errors: [{ id: "pricing", message: "Not valid" }] };
    fake.interfere = ({ method }) => (method === "POST" ? [422, { detail }] : undefined);
    const { status, json } = await publish("--keep-draft --json");
    expect([status, json.reasons]).toEqual([1, ['Dograh answered HTTP 422: "pricing": Not valid.']]);
    expect([live().version_number, partsOf(draft())]).toEqual([1, persons ?? released(LIVE_SHOP)]);
  });

  it("is not published when it is saved just after the file", async () => {
    const { agent, fake, publish, live, draft, writes } = await setUp();
    fake.interfere = ({ method }) => void (method === "GET" && writes().length === 1 && saveDraft(agent, PERSONS));
    expect([(await publish()).status, live().version_number, partsOf(draft())]).toEqual([1, 1, PERSONS]);
  });

  it("is reported, and no success, when it slips into the publish itself", async () => {
    const { agent, fake, publish } = await setUp();
    fake.interfere = ({ method }) => void (method === "POST" && saveDraft(agent, PERSONS));
    const { status, stdout } = await publish("");
    expect([status, stdout]).toEqual([3, expect.stringMatching(/is not this release.*Unfinished\./s)]);
  });

  it("stays live when it is published just before the file is saved", async () => {
    const { agent, fake, publish, live, draft, writes } = await setUp();
    fake.interfere = ({ method }) => {
      if (method !== "PUT" || writes().length > 1) return;
      saveDraft(agent, PERSONS);
      publishDraft(agent);
    };
    expect([(await publish()).status, partsOf(live()), partsOf(draft())]).toEqual([1, PERSONS, PERSONS]);
  });

  it("stays in a private file when another has been saved since an interruption", async () => {
    const { agent, fake, publish, draft, read, folder } = await setUp();
    saveDraft(agent, PERSONS);
    fake.interfere = ({ method }) => (method === "POST" ? "drop" : undefined);
    await publish("--keep-draft");
    fake.interfere = () => undefined;
    saveDraft(agent, { workflow_definition: withRule(LIVE_SHOP, "bye", "Newer.") });
    const { status, json } = await publish("--keep-draft --json");
    expect([status, statSync(join(folder, json.savedDraft)).mode & 0o077]).toEqual([1, 0]);
    expect(read(json.savedDraft)).toContain("Unfinished.");
    expect(dataOf(draft(), "bye").prompt).toContain("Newer.");
  });
});

describe("an interrupted release", () => {
  // The requests from the first write on: save, read, publish, read, put the draft back, read.
  const cases = [0, 1, 2, 3, 4, 5].flatMap((step) => ["kill", "drop", "lose_reply"].map((how) => [how, step]));

  it.each(cases)("is finished by running it again, after %s at request %i", async (how, step) => {
    const { agent, fake, publish, kill, live, draft, files } = await setUp();
    saveDraft(agent, PERSONS);
    fake.interfere = () => {
      const first = fake.requests.findIndex(({ method }) => method === "PUT");
      const position = first < 0 ? -1 : fake.requests.length - 1 - first;
      if (position < step) return;
      if (how !== "kill") return how === "drop" || position === step ? how : undefined;
      kill();
    };
    const { status, stdout, stderr } = await publish("--keep-draft");
    expect(status).toBe({ kill: "SIGKILL", drop: 3, lose_reply: 0 }[how]);
    if (how === "drop") expect(stdout).toMatch(/may or may not.*version \d is live.*saved in dograh-draft-7/s);
    if (how === "kill") expect(stderr).toMatch(/Version \d is live. The person's draft is in dograh-draft-7.*\n$/);
    fake.interfere = () => undefined;
    expect((await publish("--keep-draft")).status).toBe(0);
    expect([live().version_number, partsOf(live())]).toEqual([2, released(FIXED)]);
    expect([partsOf(draft()), files()]).toEqual([PERSONS, ["fixed.json"]]);
  });

  it("believes the version that it reads back, not the reply", async () => {
    const { fake, publish, live } = await setUp();
    fake.interfere = ({ method }) => (method === "POST" ? [200, { status: "published" }] : undefined);
    const { status, json } = await publish();
    expect([status, json.version, json.draft, json.confirmed]).toEqual([3, 1, "this_file", true]);
    fake.interfere = () => undefined;
    expect([(await publish()).status, live().version_number]).toEqual([0, 2]);
  });

  it("makes one release of two that run at once", async () => {
    const { agent, fake, publish, live, draft, writes } = await setUp();
    saveDraft(agent, PERSONS);
    fake.interfere = ({ method }) => (method === "GET" ? undefined : setTimeout(300));
    const statuses = (await Promise.all([publish("--keep-draft"), publish("--keep-draft")])).map(
      ({ status }) => status,
    );
    expect([statuses, live().version_number, partsOf(draft())]).toEqual([[0, 0], 2, PERSONS]);
    expect(writes().map(({ method }) => method)).toEqual(["PUT", "POST", "PUT"]);
  });
});
