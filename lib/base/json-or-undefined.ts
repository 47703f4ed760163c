// Apart from parse-json.ts, whose package the dashboard cannot bundle.
export function jsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
