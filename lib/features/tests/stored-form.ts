import { describeIssue } from "@/lib/base/parse-json";
import { piecesIn } from "@/lib/base/privacy/card-pieces";
import { jsonWithoutCards, withoutCards } from "@/lib/base/privacy/cards";
import { Refusal } from "@/lib/base/refusal";
import { type Scenario, scenarioSchema } from "@/lib/engine/calls/scenario";
import type { Condition } from "@/lib/engine/workflow/conditions";

/** The scenario as it is stored: with no card number, no empty part, and its keys in the one order that its hash needs. */
export function storedForm(scenario: Scenario): Scenario {
  const { name, says, caller, context = {}, expect = [], forbid = [], toolSamples = [], startedAt, from } = scenario;
  const pieces = piecesIn((says ?? [caller ?? ""]).map((line) => ({ caller: line, reply: "" })));
  const text = (words: string): string => withoutCards(words, { pieces });
  const json = (value: object): unknown => JSON.parse(jsonWithoutCards(JSON.stringify(value), pieces));
  const condition = (each: Condition): Condition => ("question" in each ? { question: text(each.question) } : each);
  const { data, error } = scenarioSchema.safeParse({
    name: text(name),
    ...(says && { says: says.map(text) }),
    ...(caller && { caller: text(caller) }),
    ...(Object.keys(context).length > 0 && { context: json(context) }),
    ...(expect.length > 0 && { expect: expect.map(condition) }),
    ...(forbid.length > 0 && { forbid: forbid.map(condition) }),
    ...(toolSamples.length > 0 && { toolSamples: json(toolSamples) }),
    ...(startedAt && { startedAt }),
    ...(from && { from }),
  });
  if (error)
    throw new Refusal(`“${text(name)}” cannot be saved: ${error.issues.map((issue) => describeIssue(issue))[0]}.`);
  return data;
}
