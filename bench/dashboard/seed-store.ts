import type { Database } from "@/lib/store/database";
import { createAgent } from "@/lib/store/queries/agents";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { readSamples } from "./samples";
import { seedCalls } from "./seed-calls";
import { type Live, seedDecisions } from "./seed-decisions";
import { seedRepair } from "./seed-repair";
import { HOUR } from "./story";

export type Size = { calls: number; agents: number; generations: number };

const PERIOD = 180 * 24 * HOUR;
const BIGGEST_SHARE = 0.4;
const GENERATIONS_PER_FAILURE = 2;
const TOWNS = ["Millrace", "Larch Hill", "Eastgate", "Harbour", "Pine Ridge", "Old Town", "Lakeside", "Northfield"];

/** The `index`th of `parts` whole numbers that add up to `total`. */
const partOf = (total: number, parts: number, index: number): number =>
  Math.floor((total * (index + 1)) / parts) - Math.floor((total * index) / parts);

/** Fills a store with the last 180 days of a made-up chain of garages. The first agent has 40% of everything. */
export async function seedStore(db: Database, size: Size): Promise<void> {
  const samples = await readSamples();
  const random = seededRandom(8);
  const createdAt = new Date(Date.now() - PERIOD);
  for (let index = 0; index < size.agents; index++) {
    const shareOf = (total: number): number => {
      const biggest = Math.round(BIGGEST_SHARE * total);
      return index === 0 ? biggest : partOf(total - biggest, size.agents - 1, index - 1);
    };
    const name = `${TOWNS[index % TOWNS.length]} Auto ${Math.floor(index / TOWNS.length) + 1}`;
    const id = await createAgent(db, { name, workflow: samples.workflow, tools: [], documents: samples.documents });
    await db.agent.update({ where: { id }, data: { createdAt, client: index % 2 === 0 ? "North" : "South" } });
    const first = await db.version.update({
      where: { agentId_number: { agentId: id, number: 1 } },
      data: { createdAt },
    });
    let live: Live = { id: first.id, number: 1, fixes: [] };
    const stretches = Math.ceil(shareOf(size.generations) / GENERATIONS_PER_FAILURE);
    const length = PERIOD / stretches;
    for (let stretch = 0; stretch < stretches; stretch++) {
      const start = Number(createdAt) + stretch * length;
      const story = { db, samples, random, agent: { id, name }, live, start, length, left: stretches - 1 - stretch };
      const failureId = await seedCalls(story, partOf(shareOf(size.calls), stretches, stretch));
      const survivors = await seedRepair(story, failureId, partOf(shareOf(size.generations), stretches, stretch));
      live = await seedDecisions(
        story,
        live,
        failureId,
        survivors.map((candidate) => candidate.id),
      );
    }
  }
}
