import type { ChatFunction } from "@/lib/engine/models/chat-model";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { Prompt } from "./chat-ml";
import type { Sampler } from "./sampler";
import type { Situation } from "./situation";

type Offered = ChatFunction["function"];

/** Something that the caller may mean, and the function to call if so. With none, the agent speaks. */
type Intent = { label: string; meaning: string; call: Offered | undefined };

/** The model can match a condition to the caller's words, but not one about the state of the call. */
const HOLDS_ONCE_GREETED = /^always\b|\b(after|responded to|you have) (the |an? )?(opening )?(greet|intro)/i;
const CLOSING_NAME =
  /^(all_)?(end|done|finish(ed)?|(good)?bye|hang_?up|wrap_up)(_the)?(_call|_chat|_conversation)?_*$|_to_end$/;
const CLOSING_CONDITION = /\b(goodbye|hang up|end the (call|chat|conversation))\b/i;

/**
 * Given functions, a small model calls one whatever was said. So it is asked what the caller means, with the
 * functions and the plain reasons to speak as equal choices.
 */
export async function chooseFunction(
  situation: Situation,
  offered: Offered[],
  sampler: Sampler,
): Promise<Offered | undefined> {
  const { caller, called, hasAnswer } = situation;
  // An end node has no functions, so Dograh leaves the last node's in place, the edge just taken among them.
  const atEndNode = offered.some(({ name }) => name === called.at(-1));
  if (caller === null || hasAnswer || atEndNode) return undefined;

  const unused = offered.filter(({ name }) => !called.includes(name));
  const lookup = unused.find(({ name }) => name === LOOKUP_FUNCTION);
  const closing =
    unused.find(({ name }) => CLOSING_NAME.test(name)) ??
    unused.find(({ description }) => CLOSING_CONDITION.test(description));
  const others = unused.filter((one) => one !== lookup && one !== closing);
  const onward = others.find(({ description }) => HOLDS_ONCE_GREETED.test(description));
  if (unused.length === 0 || (onward && unused.length === 1)) return onward;

  const intents: Intent[] = [
    ...others.filter((one) => one !== onward).map((one) => ({ label: one.name, meaning: one.description, call: one })),
    {
      label: "general_question",
      meaning: "The caller asks about a price, a time, a policy or anything else not listed.",
      call: onward ?? lookup,
    },
    { label: "hello", meaning: "The caller only says hello or answers a question.", call: onward },
    {
      label: "goodbye",
      meaning: `The caller says goodbye. ${closing?.description ?? ""}`.trim(),
      call: closing ?? onward,
    },
  ];
  const chosen = await sampler.choose(
    intentPrompt(situation, caller, intents),
    intents.map(({ label }) => `${label}"`),
  );
  return chosen === null ? onward : intents[chosen]?.call;
}

function intentPrompt({ dialogue }: Situation, caller: string, intents: Intent[]): Prompt {
  const list = intents.map(({ label, meaning }) => `- ${label}: ${meaning}`).join("\n");
  // "Yes, please" means nothing without the agent's question, which would only distract from a question of the caller's own.
  const earlier = dialogue
    .slice(
      0,
      dialogue.findLastIndex(({ role }) => role === "user"),
    )
    .at(-1);
  const asked = earlier?.role === "assistant" && earlier.text.endsWith("?") && !caller.includes("?");
  const question = asked ? `Agent: "${earlier.text.split(/[.!?] /).at(-1)}"\n` : "";
  return {
    turns: [
      { role: "system", text: `Classify what the caller says into one of these intents:\n${list}` },
      { role: "user", text: `${question}Caller: "${caller}"\nWhich intent fits best?` },
    ],
    opening: 'The best intent is "',
  };
}
