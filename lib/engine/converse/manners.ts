export const MANNERS = {
  plain: "",
  hurried: "You are in a hurry. Use as few words as you can, and press the agent to get on with it.",
  vague:
    "You are vague. Begin without saying exactly what you want, and give a detail only when you are asked for that very detail.",
  changes_mind:
    "You change your mind once. First give another day, number or choice than the one that you really want, and correct it in your next line.",
  out_of_order:
    "You give details out of order. Offer several before you are asked, and answer one question with another detail before you answer it.",
  misheard:
    "The line is bad. The first time that you give a name or a number, write it as if misheard, with one sound or digit wrong. Put it right in your next line.",
};

export type Manner = keyof typeof MANNERS;

/** What a simulated caller knows. It holds nothing of the agent's prompts. */
export type CallerBrief = { text: string; manner: Manner };
