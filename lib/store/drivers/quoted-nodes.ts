/** All that a title could say of its node, from when it began with the node's bare name. */
const DEEDS = [
  "said something that (?:the source does not support|was not meant for the caller)",
  "stated a value (?:that its lookup did not give|without looking it up)",
  "left the caller without an answer",
  "took the wrong route",
  "handed over a call that it could have answered",
  "kept a call that needed a person",
  "confirmed an action that no tool carried out",
  "broke (?:one of the agent's rules|the rule “.*”)",
  String.raw`gave (?:a tool|\S+) the wrong details`,
  "skipped a step",
  "repeated itself",
  "gave up on the caller",
  "recorded a detail wrongly",
  "extracted .+ wrongly",
  String.raw`called \S+ again`,
];

const FORMS: [RegExp, string][] = [
  [new RegExp(`^(.+?) ((?:${DEEDS.join("|")})(?:: “.*”)?)$`, "s"), "The “$1” node $2"],
  [/^(.+?) (did not send a (?:question|call that needed a person) to) (.+)$/s, "The “$1” node $2 the “$3” node"],
  [/^The prompt of (.+?) (holds a wrong value, .+)$/s, "The prompt of the “$1” node $2"],
];

/** The title of a failure whose root cause is a document or a tool names no node, and stays. */
export function withQuotedNodes(title: string): string {
  const form = FORMS.find(([pattern]) => pattern.test(title));
  return form ? title.replace(...form) : title;
}
