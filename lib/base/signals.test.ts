import { getEventListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { pause, timeLimit, withOwnSignal } from "./signals";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

test("a time limit outlives a garbage collection", async () => {
  const signal = timeLimit(300, new AbortController().signal);
  await setTimeout(1);
  collectGarbage();

  expect(await pause(5_000, signal)).toBe(false);
  expect(signal.reason.name).toBe("TimeoutError");
});

test("work hears of a stop that comes before or during it, and leaves no listener behind", async () => {
  const stopping = new AbortController();
  await withOwnSignal(stopping.signal, async () => {});
  expect(getEventListeners(stopping.signal, "abort")).toEqual([]);

  const reasonOf = () => withOwnSignal(stopping.signal, (own) => pause(5_000, own).then(() => own.reason));
  const during = reasonOf();
  stopping.abort("stopped");

  expect([await during, await reasonOf()]).toEqual(["stopped", "stopped"]);
});
