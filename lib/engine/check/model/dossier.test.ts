import { describe, expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { ModelError } from "@/lib/engine/models/errors";
import { edge, node, say, scriptedModel } from "@/test/fixtures/builders";
import { callOf, knowledgeOf, summaryOf, toolCall } from "@/test/harness/judging";
import { hasEmbedder, realEmbedder } from "@/test/harness/real-embedder";

const PETS = "# Pets\nDogs may wait inside.";
const PUPPY = ["Can I bring my puppy?", "Animals are banned."];
const handbook = (sections) =>
  [PETS, ...Array.from({ length: sections }, (_, at) => `# Invoice form ${at}\nAccounts files it.`)].join("\n\n");

async function judged(documents, call, options, reading = {}) {
  const model = scriptedModel(() => say(JSON.stringify({ turns: [{ turn: 0, claims: "none", ...reading }] })));
  const verdict = await createJudge(await knowledgeOf(...documents), model, options).judgeLastTurn(call);
  const dossier = JSON.parse(model.requests[0].messages[1].content);
  return { verdict, dossier, titles: dossier.passages.map(({ text }) => text.split("\n")[0]) };
}

const failing = (type, evidence) => ({ faults: [{ reasoning: "Because.", severity: "serious", type, evidence }] });

function countingEmbedder(embed = (texts) => texts.map(() => Float32Array.of(1))) {
  const embedder = {
    texts: 0,
    async embed(texts) {
      embedder.texts += texts.length;
      return embed(texts);
    },
  };
  return embedder;
}

describe("passages", () => {
  it.skipIf(!hasEmbedder)("finds by meaning what shares no word with the turn", async () => {
    expect((await judged([handbook(20)], callOf(PUPPY), {})).titles).toEqual([]);
    expect((await judged([handbook(20)], callOf(PUPPY), { embedder: realEmbedder })).titles[0]).toBe("Pets");
  });

  it("embeds nothing when all the passages fit, and only a shortlist of 10,000", async () => {
    const embedder = countingEmbedder();
    expect((await judged([handbook(5)], callOf(PUPPY), { embedder })).titles).toHaveLength(6);
    expect(embedder.texts).toBe(0);
    await judged([handbook(10_000)], callOf(["Who files the invoice form?", "Sales."]), { embedder });
    expect(embedder.texts).toBe(41);
  });

  it("goes by words alone when the embedder is down", async () => {
    const embedder = countingEmbedder(() => Promise.reject(new ModelError("outage", "Down.")));
    const call = callOf(["May dogs come?", "Never.", "May my dog wait?", "Never."]);
    expect((await judged([handbook(20)], call, { embedder })).titles).toEqual(["Pets"]);
  });

  it("cites the version of the document that it read", async () => {
    const finding = failing("ungrounded_fabrication", "Dogs may wait");
    const [{ version }, edited] = (await knowledgeOf(PETS, `${PETS} Cats too.`)).documents;
    expect((await judged([PETS], callOf(PUPPY), {}, finding)).verdict.citation.version).toBe(version);
    expect(version).toMatch(/^[0-9a-f]{12}$/);
    expect(edited.version).not.toBe(version);
  });
});

describe("what the agent had", () => {
  const workflow = {
    nodes: [node("1", "startCall", "Greet.", { name: "Greeting" }), node("booking", "agentNode", "Book.")],
    edges: [edge("1", "booking", "Book", "The caller wants an appointment.")],
  };
  const stayed = () => callOf(["I'd like an appointment.", "We are a family garage."]);
  const finding = failing("wrong_transition", "wants an appointment");

  it("shows the conditions that the node could take, and accepts one as the evidence", async () => {
    const { dossier, verdict } = await judged([PETS], stayed(), { workflow }, finding);
    expect(dossier.nodes).toMatchObject([
      { name: "Greeting", prompt: "Greet.", routes: [{ condition: "The caller wants an appointment." }] },
    ]);
    expect(verdict).toMatchObject({ outcome: "fail", failureType: "wrong_transition" });
  });

  it("shows no path where the route is a guess", async () => {
    const call = stayed();
    expect((await judged([PETS], call, { workflow })).dossier.turns[0].nodes).toEqual(["Greeting"]);
    call.turns[0].routeGuessed = true;
    expect((await judged([PETS], call, { workflow })).dossier.turns[0].nodes).toBeUndefined();
  });

  it("shows the tools, the clock and the variables", async () => {
    const tools = [{ name: "book", ids: [], description: "Books a visit.", parameters: [] }];
    const call = { ...stayed(), startedAt: "2027-03-09T10:00:00-08:00", context: { plan: "gold" } };
    expect((await judged([PETS], call, { workflow, tools })).dossier).toMatchObject({
      tools: [{ name: "book", description: "Books a visit." }],
      clock: "Tuesday, 9 March 2027, 10:00 UTC-08:00",
      variables: '{"plan":"gold"}',
    });
  });
});

describe("a claim that no evidence covers", () => {
  it.each([
    ["unchecked", [], ["Do you deliver?", "Yes, we deliver across town."]],
    ["unchecked", [], ["How long is delivery?", "It takes about 40 minutes."]],
    ["unchecked", [], ["¿Hacen entregas a domicilio?", "Sí, hacemos entregas en toda la ciudad."]],
    ["inconclusive", [], ["How much is delivery?", "Delivery is $5."]],
    ["inconclusive", [PETS], ["Do you deliver?", "Yes, we deliver across town."]],
    ["pass", [], ["My balance?", toolCall("balance", { balance: "$5" }), "It's $5, and we deliver across town."]],
  ])("is %s with documents %j: %j", async (expected, documents, lines) => {
    expect(
      summaryOf(
        (
          await judged(
            documents,
            callOf(lines),
            {},
            { claims: "uncovered", flags: lines[0].startsWith("¿") ? [{ flag: 0, answer: "overturn" }] : [] },
          )
        ).verdict,
      ),
    ).toBe(expected);
  });
});
