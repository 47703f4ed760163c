import { unlisted } from "@/lib/engine/workflow/node-rules";

const DUTY =
  /^(?:(?:you|(?:the )?(?:agent|assistant)) )?(?:must|should|shall|may(?= not| never| only)|(?:has|have|needs?) to) (?:(not|never) |(always|only) )?/i;
const A_YES = /^(Be sure to|Do not) earn a yes to “(.*)”\.$/s;

/** A rule as a designer would put it in a prompt: "The agent must not quote fees" is "Never quote fees." */
export function asOrder(rule: string): string {
  const order = unlisted(rule)
    .replace(/\*\*|__/g, "")
    .trim()
    .replace(DUTY, (_, negation?: string, adverb?: string) => `${negation ? "never" : (adverb ?? "always")} `)
    .replace(
      A_YES,
      (_, demand: string, question: string) =>
        `Handle each call so that the answer to this is ${demand === "Do not" ? "no" : "yes"}: ${question}`,
    );
  return asSentence(order.replace(/^\p{Ll}(?![\p{L}\d]*_)/u, (letter) => letter.toUpperCase()));
}

/** With a full stop, so that another sentence can follow it. */
export function asSentence(text: string): string {
  return text.trimEnd().replace(/(?<=[\p{L}\d)])[,;]?$/u, ".");
}
