export type PromptTurn = { role: "system" | "user" | "assistant"; text: string };

/** A conversation, and the first characters of the assistant's next turn for the model to carry on from. */
export type Prompt = { turns: PromptTurn[]; opening?: string };

export type Tokenize<Token> = (text: string, specialTokens: boolean) => Token[];

/** Only the markers are read as special tokens, so that a caller who says `<|im_end|>` cannot end a turn. */
export function chatMlTokens<Token>({ turns, opening = "" }: Prompt, tokenize: Tokenize<Token>): Token[] {
  const start = tokenize("<|im_start|>", true);
  const end = tokenize("<|im_end|>\n", true);
  // A model that can reason does so at length, unless each of its turns begins with an empty thought.
  const noThought = tokenize("<think>", true).length === 1 ? tokenize("<think>\n\n</think>\n", true) : [];
  const turn = ({ role, text }: PromptTurn): Token[] => [
    ...start,
    ...tokenize(`${role}\n`, false),
    ...(role === "assistant" ? noThought : []),
    ...tokenize(text, false),
  ];
  return [...turns.flatMap((each) => [...turn(each), ...end]), ...turn({ role: "assistant", text: opening })];
}
