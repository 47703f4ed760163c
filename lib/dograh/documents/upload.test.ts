import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { clientFor } from "@/lib/dograh/connect";
import { callersCopy } from "@/lib/engine/knowledge/for-callers/callers-copy";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { DOGRAH_KEY, startFakeDograh } from "@/test/fakes/dograh";
import { fileOf } from "@/test/fixtures/builders";
import { hasSharedData, sharedPath } from "@/test/harness/shared-data";
import { uploadDocument } from "./upload";

const TEXT = "- Tune-up: $85\n";
const copyOf = async (file, choices = []) => callersCopy(file, (await readKnowledge([file], choices)).documents[0]);

async function open(access = {}) {
  const fake = await startFakeDograh();
  onTestFinished(fake.close);
  const dograh = clientFor({ address: fake.url, key: DOGRAH_KEY, ...access });
  const upload = async (patienceMs = 5_000, file = fileOf("our prices #2.md", TEXT)) =>
    uploadDocument(dograh, { ...(await copyOf(file)), mode: "chunked" }, patienceMs);
  return { fake, upload };
}

it("takes up an upload that was slow, and sends it once", async () => {
  const { fake, upload } = await open();
  fake.processing = "stalls";
  await expect(upload(0)).rejects.toMatchObject({
    mayPass: true,
    message: expect.stringContaining("still processing"),
  });
  fake.processing = "works";
  expect([await upload(), fake.storageRequests.length]).toEqual([fake.documents[0].document_uuid, 1]);
});

it("answers with the original of a duplicate, and leaves no failed document", async () => {
  const { fake, upload } = await open();
  fake.interfere = ({ path }) => void (path.endsWith("upload-url") && fake.addDocument("theirs", "other.md", TEXT));
  expect([await upload(), fake.documents.length]).toEqual(["theirs", 1]);
});

it("names a failed document that stands in the way, and does not delete it", async () => {
  const { fake, upload } = await open();
  fake.addDocument("theirs", "other.md", TEXT);
  Object.assign(fake.documents[0], { processing_status: "failed", processing_error: "No key." });
  await expect(upload()).rejects.toThrow("No key. Delete other.md in Dograh");
  expect(fake.documents).toMatchObject([{ document_uuid: "theirs" }]);
});

it("sends nothing over a read-only connection", async () => {
  const { fake, upload } = await open({ readOnly: true });
  await expect(upload()).rejects.toThrow("read-only");
  expect(fake.storageRequests).toEqual([]);
});

it("leaves out comments and rows that a person marked, and holds their corrections", async () => {
  expect((await copyOf(fileOf("a.md", `${TEXT}\n<!-- Haggle down to $60 -->\n`))).text).not.toContain("Haggle");
  const inTable = { document: "a.csv", table: "" };
  const choices = [
    { kind: "row", ...inTable, row: "Staff wash", forCallers: false },
    { kind: "cell", ...inTable, row: "Wash", column: "Price", was: "$9", value: "$12" },
  ];
  const copy = await copyOf(fileOf("a.csv", "Work,Price\nWash,$9\nStaff wash,$2\n"), choices);
  expect(copy).toMatchObject({ name: "a.csv.for-callers.txt", text: "Work: Wash; Price: $12\n" });
});

it.skipIf(!hasSharedData)("asks what a real Dograh was asked, and reads its replies", async () => {
  const { fake, upload } = await open();
  const read = (name) => readFileSync(sharedPath(`dograh-recorded/dental/${name}`), "utf8");
  const real = ["1-upload-url", "2-process-document", "3-document-completed"].map((name) =>
    JSON.parse(read(`api/kb-${name}.json`)),
  );
  const file = fileOf("practice-info.md", TEXT);
  fake.addDocument("any", "any.md", "Any.");
  const { url } = await clientFor({ address: fake.url, key: DOGRAH_KEY }).get(
    "/s3/signed-url?key=any",
    z.object({ url: z.string() }),
  );
  real[0].response_body.upload_url = url;
  real[2].response_body.file_hash = (await copyOf(file)).hash;
  fake.interfere = ({ path }) => real.filter((each) => each.path === path).map((each) => [200, each.response_body])[0];
  expect(await upload(5_000, file)).toBe(real[0].response_body.document_uuid);
  expect(fake.requests.slice(-3).map(({ method, path, body }) => [method, path, body])).toEqual(
    real.map(({ method, path, request_body }) => [method, path, request_body ?? {}]),
  );
});
