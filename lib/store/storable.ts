/** PostgreSQL refuses NUL, SQLite cuts the text off there, and neither can hold half of a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

export function storableText(text: string): string {
  return text.replace(UNSTORABLE, "\uFFFD");
}

/** A query's arguments, with every text as the database would hold it. */
export function storable<Value>(value: Value): Value {
  if (typeof value === "string") return storableText(value) as Value;
  if (Array.isArray(value)) return value.map(storable) as Value;
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, storable(field)])) as Value;
}
