import { z } from "zod";
import { askSenso } from "@/lib/engine/check/senso/client";
import type { FixStore } from "@/lib/engine/memory/fix-store";
import { openIndex } from "@/lib/engine/memory/indexes/open-index";
import { openEmbedder } from "@/lib/engine/models/embeddings/embedder";
import type { ModelSettings } from "@/lib/engine/models/settings";
import { isPassingFault, testModels } from "@/lib/engine/models/test-models";
import type { JobSettings } from "@/lib/store/settings/job-settings";
import { type Finding, tried } from "./finding";

async function checkModels(models: ModelSettings): Promise<Finding[]> {
  return (await testModels(models)).map((test) => {
    const fault = isPassingFault(test) ? "unknown" : "fault";
    const status = test.status === "built_in" ? "note" : test.status === "ok" ? "ok" : fault;
    return { check: `${test.role} model`, status, message: test.message };
  });
}

/** Asks each service that is set up, with none of the user's data. `fixes` is null while there is no database. */
export async function checkServices(settings: Omit<JobSettings, "limits">, fixes: FixStore | null): Promise<Finding[]> {
  const unused = { status: "note", message: "Not set up." } as const;
  return [
    ...(await checkModels(settings.models)),
    await tried("embeddings", async () => {
      await openEmbedder(settings.models).embed(["A test."]);
      return "The embedding model runs.";
    }),
    await tried("memory index", async () => {
      const index = settings.index?.();
      if (!index || index.kind === "embedded") return { status: "note", message: "It is kept in the database." };
      if (!fixes) return { status: "note", message: "It is made at the first start." };
      await openIndex(fixes, index).open();
      return `${new URL(index.url).host} answers, and has the collection.`;
    }),
    await tried("Senso", async () => {
      const senso = settings.senso?.();
      if (senso) await askSenso(senso, { method: "GET", path: "/org/me" }, z.unknown());
      return senso ? "It accepts the key." : unused;
    }),
    await tried("Guild", () => {
      const guild = settings.guild?.();
      const message = `Set up for ${guild?.workspace}, and not tested: that would start a review.`;
      return guild ? { status: "note", message } : unused;
    }),
  ];
}
