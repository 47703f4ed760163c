import { readdirSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { LIMITS } from "@/lib/base/limits";
import { CALLS, shopFiles } from "@/test/fixtures/bike-shop";
import { scratchFolder, scratchStore } from "@/test/harness/workshop";
import { addAgent } from "./add-files";
import { emptyUploads, receive, sentSchema, withFiles } from "./uploads";

const LINES = CALLS.map((call) => JSON.stringify(call)).join("\r\n");

async function upload(...pieces) {
  const { db, folder } = await scratchStore();
  const uploads = await emptyUploads(folder);
  const result = await receive(uploads, pieces)
    .then((id) =>
      withFiles(uploads, { calls: [{ id, name: "calls.jsonl" }] }, ({ calls }) =>
        addAgent(db, { ...shopFiles(), calls }),
      ),
    )
    .catch((error) => error.message);
  return { result, calls: await db.call.count(), left: readdirSync(uploads) };
}

it("reads calls from disk, and leaves no file behind", async () => {
  expect(await upload(Buffer.from(`\uFEFF${LINES}`))).toMatchObject({ result: { skipped: 0 }, calls: 5, left: [] });
});

it("reads calls in UTF-16 from disk", async () => {
  expect(await upload(Buffer.from(`\uFEFF${LINES}`, "utf16le"))).toMatchObject({ result: { skipped: 0 }, calls: 5 });
});

it.each([
  ["holds no reply", [Buffer.from("User: Hello?")], "no reply"],
  ["is too large", [Buffer.alloc(LIMITS.uploadBytes + 1)], "100 MB"],
])("keeps nothing of a file that %s", async (_case, pieces, message) => {
  expect(await upload(...pieces)).toEqual({ result: expect.stringContaining(message), calls: 0, left: [] });
});

it("deletes a file that no action takes", async () => {
  const uploads = await emptyUploads(scratchFolder());
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  await receive(uploads, [Buffer.from(LINES)]);
  expect(readdirSync(uploads)).toHaveLength(1);
  vi.advanceTimersByTime(60 * 60_000).useRealTimers();
  await expect.poll(() => readdirSync(uploads)).toEqual([]);
});

it("takes only ids that it could have given", () => {
  expect(sentSchema.safeParse({ calls: [{ id: "calls.jsonl", name: "calls.jsonl" }] }).success).toBe(false);
});
