import { gigabytes, letterOf } from "@/lib/base/wording";
import type { GateEvent } from "@/lib/engine/gate/evidence";
import type { ModelProgress } from "@/lib/engine/models/chat-model";

const REDRAW_MS = 100;
const LOG_MS = 10_000;
const ERASE_LINE = "\r\u001b[K";

const MODEL_STAGES = {
  downloading: "Downloading the built-in model",
  converting: "Converting the built-in model",
  loading: "Loading the built-in model",
};

const GATE_STEPS = {
  reproducing: "reproducing the failure",
  fixing: "trying to fix the wrong answer",
  replaying: "replaying good turns",
};

let shown = { stage: "", at: 0, isOnScreen: false };

/** A terminal gets one line that is redrawn. A log gets a line for each stage, and then one now and again. */
export function showProgress(stage: string, detail: string): void {
  const isTerminal = process.stderr.isTTY === true;
  const now = performance.now();
  if (stage === shown.stage && now - shown.at < (isTerminal ? REDRAW_MS : LOG_MS)) return;
  shown = { stage, at: now, isOnScreen: isTerminal };
  const line = `${stage}… ${detail}`.trimEnd();
  process.stderr.write(isTerminal ? ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1) : `${line}\n`);
}

export function clearProgress(): void {
  if (shown.isOnScreen) process.stderr.write(ERASE_LINE);
  shown.isOnScreen = false;
}

export function showModelProgress({ stage, done, total }: ModelProgress): void {
  const size = stage === "downloading" ? ` of ${gigabytes(total)}` : "";
  showProgress(MODEL_STAGES[stage], `${Math.floor((100 * done) / Math.max(total, 1))}%${size}`);
}

export function showGateProgress(event: GateEvent, requests: number): void {
  if (event.type !== "step") return;
  const count = event.step === "replaying" ? `${event.done} of ${event.total}` : `try ${event.done}`;
  showProgress("Replaying", `${letterOf(event.candidate)}: ${GATE_STEPS[event.step]}, ${count} (${requests} requests)`);
}
