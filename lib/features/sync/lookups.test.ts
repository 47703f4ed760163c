import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { clientFor } from "@/lib/dograh/connect";
import { openLibrary } from "@/lib/dograh/open-library";
import { lookupResult } from "@/lib/engine/replay/tool-answers";
import { loggedResultAsJson } from "@/lib/engine/workflow/python-json";
import { DOGRAH_KEY, startFakeDograh } from "@/test/fakes/dograh";
import { DOCUMENT_ID } from "@/test/fixtures/bike-shop";
import { connectShop } from "@/test/harness/connected-shop";
import { hasSharedData, sharedPath } from "@/test/harness/shared-data";
import { openWorkshop } from "@/test/harness/workshop";

const searches = ({ requests }) => requests.filter(({ path }) => path.endsWith("/search")).map(({ body }) => body);
const patches = async (db) => (await db.candidate.findMany()).map(({ body }) => JSON.parse(body).patch);

describe("lookups in a connected agent's replay", () => {
  it("read Dograh's documents and not the knowledge, asking for each query once", async () => {
    const workshop = await openWorkshop();
    const shop = await connectShop(workshop, { readOnly: true });
    shop.fake.files.set(`knowledge_base/1/${DOCUMENT_ID}`, "Tune-up: $85, as Dograh has it");
    shop.fake.addDocument("theirs", "theirs.md", "Tune-up: another client's price");
    expect((await workshop.repair(shop)).survivor).toBeDefined();

    const shown = JSON.stringify(workshop.model.requests);
    expect([shown.includes("as Dograh has it"), shown.includes("another client")]).toEqual([true, false]);
    const queries = searches(shop.fake).map(({ query }) => query);
    expect(queries).toEqual([...new Set(queries)]);
    expect(shop.writes()).toEqual([]);
  });

  it("decide nothing while the search is out", async () => {
    const workshop = await openWorkshop();
    const shop = await connectShop(workshop);
    shop.fake.interfere = ({ path }) => (path.endsWith("/search") ? [400, { detail: "No embeddings" }] : undefined);
    expect((await workshop.repair(shop)).survivor).toBeUndefined();
    const lookingUp = await workshop.db.candidate.findMany({ where: { operator: "add_tool_requirement" } });
    expect(new Set(lookingUp.map(({ outcome }) => outcome))).toEqual(new Set(["inconclusive"]));
  });

  it("let a patch attach the knowledge's file where Dograh has it, and never one that is gone", async () => {
    const workshop = await openWorkshop();
    const shop = await connectShop(workshop);
    shop.fake.documents[0].document_uuid = "uploaded-again";
    expect((await workshop.repair(shop)).survivor).toBeDefined();
    const attached = (await patches(workshop.db)).flatMap(({ documents = [] }) => documents);
    expect(new Set(attached)).toEqual(new Set(["uploaded-again"]));
  });

  it.skipIf(!hasSharedData)("give the model the very text that a real Dograh gave it", async () => {
    const { documents, run } = JSON.parse(
      readFileSync(sharedPath("dograh-recorded/conversations/crane-knowledge-base.json")),
    );
    const fake = await startFakeDograh();
    onTestFinished(fake.close);
    for (const { document, text } of documents) {
      fake.addDocument(document.document_uuid, document.filename, text, document.retrieval_mode);
    }
    const logged = run.logs.realtime_feedback_events.find(({ payload }) => payload.result?.includes("'chunks'"));
    const real = loggedResultAsJson(logged.payload.result);
    const { chunks, query } = JSON.parse(real);
    const found = chunks.slice(1).map(({ text, similarity, ...rest }) => {
      return { ...rest, chunk_text: "Bare.", contextualized_text: text, similarity: similarity + 0.00001 };
    });
    fake.interfere = ({ path }) => (path.endsWith("/search") ? [200, { chunks: found }] : undefined);

    const library = await openLibrary(clientFor({ address: fake.url, key: DOGRAH_KEY }));
    const ids = documents.map(({ document }) => document.document_uuid);
    expect(lookupResult(await library.retrieve(ids, query), query)).toBe(real);
    expect(await library.retrieve(["gone"], query)).toEqual([]);
    expect(searches(fake)).toEqual([{ query, limit: 3, document_uuids: [ids[1]] }]);
  });
});
