// Feeds changed inputs to every parser, and prints the faults: npx tsx bench/fuzz.ts [inputs for each] [seed]
import { FUZZ_TARGETS, fuzz } from "@/test/fixtures/fuzz";

const [count = 5_000, seed = 1] = process.argv.slice(2).map(Number);

for (const target of Object.keys(FUZZ_TARGETS)) {
  const faults = new Map<string, string>();
  let taken = 0;
  let slowest = { ms: 0, input: "" };
  let began = performance.now();
  for await (const result of fuzz(target, seed, count)) {
    const ms = performance.now() - began;
    if (ms > slowest.ms) slowest = { ms, input: result.input };
    if (result.taken) taken += 1;
    if (result.fault) faults.set(String(result.fault.stack).split("\n").slice(0, 3).join("\n"), result.input);
    began = performance.now();
  }
  console.log(`${target}: ${taken} of ${count} taken, ${faults.size} faults, slowest ${slowest.ms.toFixed(0)} ms`);
  if (slowest.ms > 1_000) faults.set("Slow", slowest.input);
  for (const [fault, input] of faults)
    console.log(fault, `\n  ${JSON.stringify(input.replace(/(.{1,12}?)\1{20,}/gs, "$1$1…").slice(0, 1_500))}`);
  if (faults.size > 0) process.exitCode = 1;
}
