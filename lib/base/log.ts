import { maskContacts } from "./privacy/mask";

type Level = "info" | "warn" | "error";
type Write = (message: string, fields?: Record<string, unknown>) => void;

/** An error's other fields are left out, since a client library may put a request's headers and body there. */
function printable(_key: string, value: unknown): unknown {
  if (value instanceof Error) return maskContacts(value.stack ?? value.message);
  return typeof value === "string" ? maskContacts(value) : value;
}

const writer =
  (level: Level): Write =>
  (message, fields) =>
    console.error(JSON.stringify({ time: new Date(), level, message, ...fields }, printable));

/** One line of JSON on stderr for each entry, without callers' phone numbers and e-mail addresses. */
export const log: Record<Level, Write> = { info: writer("info"), warn: writer("warn"), error: writer("error") };
