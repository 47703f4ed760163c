import { openEmbedder } from "@/lib/engine/models/embeddings/embedder";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";

export const realEmbedder = openEmbedder(modelSettingsFromEnv(process.env));

/** For `describe.skipIf`: the model is a 23 MB download, which an offline machine cannot make. */
export const hasEmbedder = await realEmbedder.embed(["ready"]).then(
  () => true,
  (error) => {
    console.warn(`Skipping the tests that need embeddings. ${error.message}`);
    return false;
  },
);
