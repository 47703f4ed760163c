import type { FunctionCall, Step } from "./call";

const HOLDING_PHRASE =
  /^(?:(?:sure|ok(?:ay)?|certainly|of course|alright|no problem)\W*)*(?:$|let me|one (?:moment|second)|just a|hold on|please (?:hold|wait)|i(?:'ll| will) (?:check|look))/i;

/**
 * A text chat logs all of a turn's speech as one text. Transition speech and tool messages, which the model never
 * saw, are taken out, and show which step the text before them came from. Without one, only a holding phrase is
 * known to precede a call.
 */
export function placeChatSpeech(steps: Step[], reply: string, messageOf: (call: FunctionCall) => string | null): void {
  let rest = `\n\n${reply}\n\n`;
  let lastMarked = -1;
  for (const [index, step] of steps.entries()) {
    for (const message of step.calls.map(messageOf)) {
      const at = message ? rest.indexOf(`\n\n${message}\n\n`) : -1;
      if (!message || at < 0) continue;
      step.text ||= rest.slice(2, Math.max(at, 2));
      rest = rest.slice(at + 2 + message.length);
      lastMarked = index;
    }
  }
  const text = rest.slice(2, -2);
  const open = steps.slice(lastMarked + 1, -1);
  const holder = open.findLast((step) => step.calls.some((call) => !call.transition)) ?? open[0];
  placePieces(steps, text, "\n\n", HOLDING_PHRASE.test(text.split("\n\n", 1).join()) ? holder : undefined);
}

/** Gives the text to the last step, except for its first piece when that is known to come from `first`. */
export function placePieces(steps: Step[], text: string, separator: string, first: Step | undefined): void {
  const last = steps.at(-1);
  if (!last || text === "") return;
  const cut = text.indexOf(separator);
  if (first && first !== last && cut > 0) {
    first.text = text.slice(0, cut);
    last.text = text.slice(cut + separator.length);
  } else {
    last.text = last.text ? `${last.text}${separator}${text}` : text;
  }
}
