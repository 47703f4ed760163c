/** What the name of a file of calls may end in. This module imports nothing, so a browser can load it. */
export const CALL_EXTENSIONS = [".json", ".jsonl", ".ndjson", ".txt", ".csv", ".tsv"] as const;

export type CallForm = { name: string; file: string; example: string };

/** One short example of each form that a file of calls may have. */
export const CALL_FORMS: readonly CallForm[] = [
  {
    name: "Plain text",
    file: "call.txt",
    example: `Agent: Hello, how can I help?
User: How much is a check-up?
Agent: It is $80.`,
  },
  {
    name: "CSV",
    file: "calls.csv",
    example: `call_id,speaker,text
1,user,How much is a check-up?
1,agent,It is $80.`,
  },
  {
    name: "OpenAI messages",
    file: "call.json",
    example: `[
  {"role": "user", "content": "How much is a check-up?"},
  {"role": "assistant", "tool_calls": [{"id": "a", "function": {"name": "get_price", "arguments": "{}"}}]},
  {"role": "tool", "tool_call_id": "a", "content": "{\\"price\\": 80}"},
  {"role": "assistant", "content": "It is $80."}
]`,
  },
  {
    name: "Turns",
    file: "calls.jsonl",
    example: `{"id": "1", "turns": [{"caller": "How much is a check-up?", "agent": "It is $80."}]}`,
  },
  {
    name: "Dograh run",
    file: "run.json",
    example: `{"id": 1, "mode": "textchat", "logs": {"realtime_feedback_events": [
  {"type": "rtf-user-transcription", "turn": 1, "payload": {"text": "How much is a check-up?", "final": true}},
  {"type": "rtf-bot-text", "turn": 1, "payload": {"text": "It is $80."}}
]}}`,
  },
];
