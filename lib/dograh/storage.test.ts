import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { listen } from "@/test/fakes/dograh";
import { openStored } from "./storage";

it("fetches a link to Dograh's localhost from Dograh's own host, under the name that was signed", async () => {
  const storage = await listen(({ headers }, response) => response.end(headers.host));
  onTestFinished(storage.close);
  // The storage listens on IPv4 alone, so this stands for a container's own localhost.
  const host = `[::1]:${new URL(storage.url).port}`;
  const dograh = { address: storage.url, get: async () => ({ url: `http://${host}/prices.md` }) };
  expect(await text(await openStored(dograh, "prices.md"))).toBe(host);

  await storage.close();
  await expect(openStored(dograh, "prices.md")).rejects.toThrow("MINIO_PUBLIC_ENDPOINT");
});
