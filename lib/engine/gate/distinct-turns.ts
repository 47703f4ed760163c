import { createHash } from "node:crypto";
import { functionCallsOf, withLastTurn } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import { buildRequest } from "@/lib/engine/replay/build-request";
import { promptKey } from "@/lib/engine/replay/play-together";
import type { Case } from "./cases";
import type { Target } from "./sampler";

/** Turns are alike when the model is shown the same, did the same, and the caller went on in the same words. */
export function distinctTurns(
  live: Agent,
  pinned: Set<string>,
): (targets: Target[]) => { targets: Target[]; twins: Map<string, Case[]> } {
  const keys = new Map<Case, string>();
  function keyOf({ id, call, turn, recorded, verdict, purpose }: Case): string {
    if (purpose || pinned.has(call.id)) return id;
    const begun = withLastTurn(call, turn, { ...recorded, steps: [] });
    const done = call.turns
      .slice(turn, turn + 2)
      .map((each) => [
        each.caller,
        each.reply,
        functionCallsOf(each).map((made) => [made.name, made.arguments, made.result]),
      ]);
    const gist = [
      promptKey(buildRequest(live, begun, new Date(0))),
      call.context,
      done,
      verdict.outcome,
      verdict.confirmed,
    ];
    return createHash("sha256").update(JSON.stringify(gist)).digest("base64");
  }
  return (targets) => {
    const firsts = new Map<string, Target>();
    const twins = new Map<string, Case[]>();
    for (const target of targets) {
      const key = keys.get(target.subject) ?? keyOf(target.subject);
      keys.set(target.subject, key);
      const first = firsts.get(key)?.subject.id;
      if (first === undefined) firsts.set(key, target);
      else twins.get(first)?.push(target.subject) ?? twins.set(first, [target.subject]);
    }
    return { targets: [...firsts.values()], twins };
  };
}
