import { type Call, functionCallsOf } from "@/lib/calls/call";
import type { Knowledge, Passage } from "@/lib/knowledge/knowledge";

/** All that the model is shown. It holds no ids or clock times, so equal calls give equal dossiers. */
export type Dossier = {
  rules: string[];
  passages: Passage[];
  variables: string;
  turns: {
    turn: number;
    caller: string | null;
    functions: { name: string; movesCall: boolean; arguments: string; result: string }[];
    agent: string;
  }[];
  turnsToJudge: number[];
};

const PASSAGES_PER_TURN = 5;
const TURNS_BEFORE = 12;
const MAX_CHARACTERS = 6_000;

function clipped(text: string): string {
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)} [cut short]` : text;
}

function relevantPassages(knowledge: Knowledge, call: Call, open: number[]): Passage[] {
  const found = open.flatMap((at) => {
    const [before, turn] = [call.turns[at - 1], call.turns[at]];
    const direct = knowledge.search(clipped(`${turn?.caller ?? ""} ${turn?.reply}`), PASSAGES_PER_TURN);
    // "Is that covered?" has its subject in the turn before.
    return [...direct, ...knowledge.search(clipped(before?.caller ?? ""), 2)];
  });
  if (found.length > 0) return [...new Set(found)];
  // No word is shared when the call is in another language than the documents. Short ones can be shown whole.
  const all = knowledge.documents.flatMap(({ passages }) => passages);
  return all.length <= PASSAGES_PER_TURN * 2 ? all : [];
}

export function dossierOf(knowledge: Knowledge, rules: string[], call: Call, open: number[]): Dossier {
  const turns = call.turns.flatMap((turn, at) => {
    if (!open.some((judged) => at <= judged && at >= judged - TURNS_BEFORE)) return [];
    const functions = functionCallsOf(turn).map((made) => ({
      name: made.name,
      movesCall: made.transition !== undefined,
      arguments: clipped(made.arguments),
      result: clipped(made.result),
    }));
    return { turn: at, caller: turn.caller, functions, agent: turn.reply };
  });
  return {
    rules,
    passages: relevantPassages(knowledge, call, open),
    variables: clipped(JSON.stringify(call.context)),
    turns,
    turnsToJudge: open,
  };
}
