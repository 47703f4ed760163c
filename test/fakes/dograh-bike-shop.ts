import { DOCUMENT_ID, knowledgeFile, type priceCall, workflowFile } from "@/test/fixtures/bike-shop";
import { fakeRun, startFakeDograh } from "./dograh";
import { type FakeDefinition, type FakeVersion, newAgent, publishDraft, saveDraft } from "./dograh-store";

const textOf = ({ bytes }: { bytes: Uint8Array }) => Buffer.from(bytes).toString();

/** The bike shop's workflow as Dograh stores it, with a real key where an export has a mask. */
export function shopDefinition(options = {}): FakeDefinition {
  return JSON.parse(textOf(workflowFile(options)).replace("********1234", "SECRET-q1234")).workflow_definition;
}

/** A stand-in Dograh whose agent 7 is the bike shop. The caller closes `fake`. */
export async function startShopDograh(definition = shopDefinition()) {
  const fake = await startFakeDograh();
  const agent = newAgent("Bike shop", definition);
  fake.agents.set(7, agent);
  fake.addDocument(DOCUMENT_ID, "prices.md", textOf(knowledgeFile()));
  const live = () => agent.versions.find(({ status }) => status === "published") as FakeVersion;
  let lastRun = 0;
  return {
    fake,
    agent,
    live,
    draft: () => agent.versions.find(({ status }) => status === "draft"),
    writes: () => fake.requests.filter(({ method, path }) => method !== "GET" && !path.endsWith("/search")),
    /** A `priceCall` ends now, as a phone call on the live version. */
    addCall({ turns: [{ caller, agent: reply, node }] }: ReturnType<typeof priceCall>, change = {}) {
      const made = fakeRun(++lastRun, live().id, caller, reply, node);
      const run = { ...made, mode: "twilio", created_at: new Date().toISOString(), ...change };
      fake.runs.set(run.id, run);
      return run;
    },
    /** As a person does in Dograh's editor. */
    saveDraft: (workflow_definition: FakeDefinition) => saveDraft(agent, { workflow_definition }),
    publish(workflow_definition: FakeDefinition) {
      saveDraft(agent, { workflow_definition });
      publishDraft(agent);
    },
  };
}
