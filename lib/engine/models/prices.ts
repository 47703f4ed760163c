import { InputError } from "@/lib/base/input-error";

/** US dollars for a million tokens. Cached input and writes to the cache cost as much as input unless given. */
export type Price = { input: number; output: number; cachedInput?: number; cacheWrite?: number };

export const FREE: Price = { input: 0, output: 0 };

const AMOUNT = String.raw`\s*\$?(\d{1,6}(?:\.\d+)?|\.\d+)\s*`;
const ENTRY = new RegExp(`^([^=]+)=${AMOUNT}(?:/${AMOUNT})?/${AMOUNT}$`);

/** Reads `model=input/output` or `model=input/cached/output`, apart by commas or lines. `source` names the setting. */
export function readPrices(text: string, source: string): Record<string, Price> {
  const entries = text.split(/[,;\r\n]/).flatMap((entry) => entry.trim() || []);
  return Object.fromEntries(
    entries.map((entry): [string, Price] => {
      const [, model, input, cached, output] = ENTRY.exec(entry) ?? [];
      const form = "model=input/output or model=input/cached/output, in dollars for a million tokens";
      if (!model) throw new InputError(source, null, `"${entry}" is not a price. Write ${form}.`);
      return [model.trim(), { input: Number(input), cachedInput: Number(cached ?? input), output: Number(output) }];
    }),
  );
}
