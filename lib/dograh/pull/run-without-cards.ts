import { isRecord } from "@/lib/base/parse-json";
import { piecesIn } from "@/lib/base/privacy/card-pieces";
import { jsonWithoutCards, withoutCards } from "@/lib/base/privacy/cards";
import { leavesOf } from "@/lib/dograh/secrets/leaves";
import { loggedResultAsJson } from "@/lib/engine/workflow/python-json";

const JSON_FIELDS = ["arguments", "initial_context", "gathered_context", "annotations"];

/** A run as JSON text, with no card number in its speech, its tools' arguments and results, or its variables. */
export function runWithoutCards(run: { logs?: unknown }): string {
  const pieces = piecesIn(exchangesIn(run.logs));
  const json = (text: string): string => jsonWithoutCards(text, pieces);
  return JSON.stringify(run, (name, value: unknown) => {
    if (JSON_FIELDS.includes(name)) return JSON.parse(json(JSON.stringify(value ?? null)));
    if (name !== "payload" || !isRecord(value)) return value;
    const { text, error, result } = value;
    const logged = typeof result === "string" ? loggedResultAsJson(result) : JSON.stringify(result ?? null);
    return {
      ...value,
      ...(typeof text === "string" && { text: withoutCards(text, { pieces }) }),
      ...(typeof error === "string" && { error: withoutCards(error) }),
      ...(json(logged) !== logged && { result: JSON.parse(json(logged)) }),
    };
  });
}

function exchangesIn(logs: unknown): { caller: string | null; reply: string }[] {
  const exchanges = [{ caller: null as string | null, reply: "" }];
  const events = isRecord(logs) && Array.isArray(logs.realtime_feedback_events) ? logs.realtime_feedback_events : [];
  for (const event of events) {
    const said = leavesOf(event).find(({ path }) => path.join() === "payload,text")?.text;
    const last = exchanges.at(-1);
    if (said && event.type === "rtf-user-transcription") exchanges.push({ caller: said, reply: "" });
    else if (said && last) last.reply += ` ${said}`;
  }
  return exchanges;
}
