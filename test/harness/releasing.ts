import { readVersions } from "@/lib/dograh/versions";
import { promote } from "@/lib/features/release/promote";
import { reconcileReleases } from "@/lib/features/release/reconcile";
import { recordVersions } from "@/lib/features/release/record-versions";
import { rollBack } from "@/lib/features/release/roll-back";
import { openDograh } from "@/lib/store/queries/dograh-link";
import { liveVersion } from "@/lib/store/queries/versions";
import { shopDefinition } from "@/test/fakes/dograh-bike-shop";
import { saveDraft } from "@/test/fakes/dograh-store";
import { node } from "@/test/fixtures/builders";
import { connectShop } from "./connected-shop";
import { OWNER } from "./views";
import { openWorkshop } from "./workshop";

export const dataOf = (version, id) => version.workflow_json.nodes.find((each) => each.id === id)?.data;

export function edited(definition, id, data) {
  const nodes = definition.nodes.map((each) => (each.id === id ? { ...each, data: { ...each.data, ...data } } : each));
  return { ...definition, nodes };
}

export const without = (definition, id) => ({
  ...definition,
  nodes: definition.nodes.filter((each) => each.id !== id),
});

/** Every secret here holds the word SECRET, so one search finds any leak. */
export function shopWithSecrets(options = {}) {
  const shop = shopDefinition(options);
  const custom_headers = [{ key: "X-Signature", value: "SECRET-signature" }];
  const integrations = [
    node("trigger", "trigger", undefined, { trigger_path: "SECRET-trigger" }),
    node("hook", "webhook", undefined, { endpoint_url: "https://crm.example/SECRET-path", custom_headers }),
  ];
  return JSON.parse(JSON.stringify({ ...shop, nodes: [...shop.nodes, ...integrations] }));
}

/** The connected bike shop. With `repaired`, it has a patch that passed replay. */
export async function releasingShop({ repaired = true, definition = shopWithSecrets(), script, ...options } = {}) {
  const workshop = await openWorkshop(script);
  const { db, keys } = workshop;
  const shop = await connectShop(workshop, { definition, repaired, ...options });
  const { agentId, survivor } = shop;
  const number = async () => (await liveVersion(db, agentId)).number;
  async function record() {
    const seen = await readVersions((await openDograh(keys, agentId)).dograh, 7);
    return db.$transaction((tx) => recordVersions(tx, agentId, seen));
  }
  return {
    ...workshop,
    ...shop,
    number,
    record,
    release: async (input = {}, actor = OWNER) =>
      promote(keys, { candidateId: survivor?.id, seenLive: await number(), ...input }, actor),
    restore: async (to, input = {}) => rollBack(keys, { agentId, to, seenLive: await number(), ...input }, OWNER),
    reconcile: () => reconcileReleases(keys, new AbortController().signal),
    audited: (kind) => db.auditEvent.findMany({ where: { kind }, orderBy: { id: "asc" } }),
    /** A person changes one node of the live version in Dograh, publishes it, and Regraft hears of it. */
    async publishEdit(id, data) {
      shop.publish(edited(shop.live().workflow_json, id, data));
      await record();
    },
    /** A person leaves unfinished work in Dograh's editor. Answers with what the draft then holds. */
    leaveDraft(workflow_definition = edited(shop.live().workflow_json, "goodbye", { prompt: "Unfinished." })) {
      const settings = { workflow_configurations: { max_call_duration: 90 }, template_context_variables: { a: "b" } };
      saveDraft(shop.agent, { workflow_definition, ...settings });
      return structuredClone({ workflow_json: workflow_definition, ...settings });
    },
  };
}
