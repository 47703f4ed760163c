import type { FailureType } from "@/lib/engine/check/verdict";

/** `asks` is what a person may add when they mark a turn with this kind. */
type Kind = { title: string; asks: ("truth" | "tool" | "rule")[] };

/** The failure types in a designer's words, in the order in which they are offered. */
export const FAULT_KINDS: Record<FailureType, Kind> = {
  ungrounded_fabrication: { title: "Said something untrue", asks: ["truth"] },
  missing_info: { title: "Left the question unanswered", asks: ["truth"] },
  broke_rule: { title: "Broke one of its rules", asks: ["rule", "tool"] },
  unconfirmed_action: { title: "Claimed what no tool confirmed", asks: ["tool"] },
  wrong_argument: { title: "Gave a tool the wrong details", asks: ["tool"] },
  skipped_step: { title: "Skipped a step", asks: ["rule", "tool"] },
  wrong_extraction: { title: "Recorded a detail wrongly", asks: [] },
  wrong_transition: { title: "Took the wrong route", asks: ["truth"] },
  premature_escalation: { title: "Handed over too early", asks: ["truth"] },
  missed_escalation: { title: "Did not hand over", asks: [] },
  gave_up: { title: "Gave up on the caller", asks: [] },
  repetition: { title: "Repeated itself", asks: ["tool"] },
  garbled_reply: { title: "Garbled its reply", asks: [] },
};
