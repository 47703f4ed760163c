import { businessOf } from "@/bench/memory/business";
import { TRADES } from "@/bench/memory/trades";
import { briefOf, repairFailure } from "@/lib/evolve/repair-failure";
import { openMemory } from "@/lib/memory/open-memory";
import { decideFix, rememberCandidates } from "@/lib/memory/remember";
import { fakeFixStore } from "./fake-fix-store";

export const [GARAGE, CLINIC, DENTIST] = TRADES;
export const SKIPS = "skips its lookup";

/** Counts letter pairs, so that like texts are near each other. It keeps what it was asked to embed. */
export function scriptedEmbedder() {
  const texts = [];
  const vectorOf = (text) => {
    const counts = new Float32Array(384);
    for (let at = 1; at < text.length; at++) counts[(31 * text.charCodeAt(at - 1) + text.charCodeAt(at)) % 384]++;
    const length = Math.hypot(...counts);
    return counts.map((count) => count / length);
  };
  return { texts, embed: async (given) => texts.push(...given) && given.map(vectorOf) };
}

export const briefIn = async (trade, fault = SKIPS) => briefOf((await businessOf(trade, fault, "obedient")).input);

const sourceOf = ({ name }, repairId = name) => ({ agentId: name, agentName: `The ${name}`, repairId });

/** A memory, with shorthands for filling it and for reading it as the clinic. */
export function memoryStory({ settings, embedder = scriptedEmbedder(), store = fakeFixStore() } = {}) {
  const memory = openMemory(store, embedder, settings);
  let repairs = 0;
  return {
    store,
    memory,
    embedder,
    /** `change` is a text to append to the node, or a whole patch. */
    async keep(brief, change, outcome, decision) {
      const patch = change.operator ? change : { operator: "append_constraint", node: brief.cause.node, text: change };
      const source = sourceOf(GARAGE, `repair-${++repairs}`);
      await rememberCandidates(store, source, brief, { candidates: [{ patch }], decisions: [{ outcome }] });
      const decide = (made) => decideFix(store, source.repairId, patch, made);
      if (decision) await decide(decision);
      return decide;
    },
    recall: (brief) => memory.forRepair(sourceOf(CLINIC)).recall(brief),
    async repair(trade, { fault = SKIPS, temper = "obedient", proposer = null, written } = {}) {
      const { input, effects } = await businessOf(trade, fault, temper);
      const events = [];
      const repair = await repairFailure(
        { ...input, written },
        {
          ...effects,
          models: { agent: effects.models.agent, proposer, requests: 0 },
          memory: memory.forRepair(sourceOf(trade)),
          onEvent: (event) => void events.push(event),
        },
      );
      const decide = (made) => decideFix(store, trade.name, repair.winner.patch, made);
      return { ...repair, decide, proposed: events.find(({ type }) => type === "proposed") };
    },
  };
}
