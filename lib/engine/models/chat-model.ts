export type ToolCall = { id: string; type: "function"; function: { name: string; arguments: string } };

/** Messages and functions are in OpenAI's wire format, as Dograh sends them. */
export type ChatMessage =
  | { role: "system" | "user"; content: string }
  | { role: "assistant"; content: string }
  | { role: "assistant"; tool_calls: ToolCall[] }
  | { role: "tool"; content: string; tool_call_id: string };

export type ChatFunction = {
  type: "function";
  function: {
    name: string;
    description: string;
    parameters: { type: "object"; properties: Record<string, Record<string, unknown>>; required: string[] };
  };
};

/** `n` asks for that many replies to the one prompt. A model may give fewer, so count them. */
export type ChatRequest = { messages: ChatMessage[]; tools?: ChatFunction[]; n?: number };

/** Empty text with no calls is a model that chose to say nothing. A cut-off or unreadable reply is a `ModelError`. */
export type ChatReply = {
  text: string;
  calls: ToolCall[];
  /** The further replies that `n` brought. Null stands for one that was cut off or unreadable. */
  others?: (ChatReply | null)[];
};

export interface ChatModel {
  readonly name: string;
  /** How many requests are worth having in flight. */
  readonly concurrency: number;
  /** Rejects with `ModelError` or `BudgetError`, or with the signal's reason. */
  complete(request: ChatRequest, signal?: AbortSignal): Promise<ChatReply>;
}

/** Getting the built-in model ready. `done` and `total` are bytes, but hundredths while loading. */
export type ModelProgress = { stage: "downloading" | "converting" | "loading"; done: number; total: number };

export type OnProgress = (progress: ModelProgress) => void;
