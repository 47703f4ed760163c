// Turns a second for the values judge, on one core: npx tsx bench/judge-speed.ts
import type { Call } from "@/lib/engine/calls/call";
import { createJudge } from "@/lib/engine/check/create-judge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { callOf } from "./grounding-cases";

const CALLS = 4_000;
const MAKES =
  "alder birch cedar elm fir hazel juniper larch maple oak pine rowan spruce teak walnut willow yew aspen beech cherry".split(
    " ",
  );
const PARTS =
  "door window shelf table chair bench desk cabinet floor stair gate fence frame panel beam rail deck porch roof shutter".split(
    " ",
  );
const JOBS =
  "sanding staining fitting painting sealing waxing carving polishing oiling stripping bleaching glazing varnishing".split(
    " ",
  );

// Names share their words with hundreds of others, which is the hard case for an index.
const nameOf = (row: number): string =>
  `${MAKES[row % 20]} ${PARTS[Math.floor(row / 20) % 20]} ${JOBS[Math.floor(row / 400)]}`;
const priceOf = (row: number): number => 40 + ((row * 37) % 900);

function priceList(rows: number): string {
  const lines = Array.from(
    { length: rows },
    (_, row) => `| ${nameOf(row)} | $${priceOf(row)} | $${priceOf(row) + 25} |`,
  );
  return ["| Job | Workshop | On site |", "|---|---|---|", ...lines].join("\n");
}

/** Every turn states a price, and every tenth call has one wrong. */
function callsAbout(rows: number): Call[] {
  return Array.from({ length: CALLS }, (_, index) => {
    const [first, second] = [(index * 7919) % rows, (index * 104_729 + 1) % rows];
    return callOf([
      [`Hi, how much is ${nameOf(first)} in your workshop?`, `It costs $${priceOf(first)}. Anything else?`],
      ["And on site?", `On site that would be ${priceOf(first) + (index % 10 === 0 ? 3 : 25)} dollars.`],
      [`What about ${nameOf(second)}?`, `We do ${nameOf(second)} for $${priceOf(second)} in the workshop.`],
    ]);
  });
}

for (const facts of [1_000, 10_000]) {
  const readingFrom = performance.now();
  const knowledge = await readKnowledge([{ name: "prices.md", bytes: Buffer.from(priceList(facts / 2)) }]);
  const judge = createJudge(knowledge, null);
  const readIn = performance.now() - readingFrom;
  const calls = callsAbout(facts / 2);
  const outcomes = { pass: 0, fail: 0, inconclusive: 0 };
  // Processor time, so that other work on the machine does not count.
  const before = process.cpuUsage();
  for (const call of calls) for (const { outcome } of await judge.judgeCall(call)) outcomes[outcome]++;
  const { user, system } = process.cpuUsage(before);
  const rate = Math.round((CALLS * 3 * 1e6) / (user + system));
  console.log(`${knowledge.facts.length} facts, read in ${Math.round(readIn)} ms: ${rate} turns a second`, outcomes);
}
