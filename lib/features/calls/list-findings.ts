import { functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import type { Fault, Verdict } from "@/lib/engine/check/verdict";

export type ListedFinding = Omit<Fault, "span" | "toolCall" | "citation"> & {
  words: string | null;
  tool: string | null;
  citation: string | null;
  source: { name: string; place: string | null } | null;
};

/** A turn's findings and unchecked claims as the command line and the API give them: in words, with no positions. */
export function listFindings(verdict: Verdict, turn: Turn): { findings: ListedFinding[]; unchecked: string[] } {
  const calls = functionCallsOf(turn);
  const findings = verdict.findings.map(({ span, toolCall, citation, ...finding }) => ({
    ...finding,
    words: span?.text ?? null,
    tool: calls[toolCall ?? -1]?.name ?? null,
    citation: citation?.text ?? null,
    source: citation && { name: citation.name, place: citation.place },
  }));
  return { findings, unchecked: verdict.unchecked.map(({ text }) => text) };
}
