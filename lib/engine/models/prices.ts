import { InputError } from "@/lib/base/input-error";

/** US dollars for a million tokens. Cached input and writes to the cache cost as much as input unless given. */
export type Price = { input: number; output: number; cachedInput?: number; cacheWrite?: number };

export const FREE: Price = { input: 0, output: 0 };

/** The makers' standard prices for short prompts. docs/models.md gives their sources and dates. */
const LIST_PRICES = new Map<string, Price>([
  ["gpt-4o", { input: 2.5, cachedInput: 1.25, output: 10 }],
  ["gpt-4o-2024-05-13", { input: 5, output: 15 }],
  ["gpt-4o-mini", { input: 0.15, cachedInput: 0.075, output: 0.6 }],
  ["gpt-4.1", { input: 2, cachedInput: 0.5, output: 8 }],
  ["gpt-4.1-mini", { input: 0.4, cachedInput: 0.1, output: 1.6 }],
  ["gpt-4.1-nano", { input: 0.1, cachedInput: 0.025, output: 0.4 }],
  ["gpt-5", { input: 1.25, cachedInput: 0.125, output: 10 }],
  ["gpt-5-mini", { input: 0.25, cachedInput: 0.025, output: 2 }],
  ["gpt-5-nano", { input: 0.05, cachedInput: 0.005, output: 0.4 }],
  ["gpt-5.4", { input: 2.5, cachedInput: 0.25, output: 15 }],
  ["gpt-5.4-mini", { input: 0.75, cachedInput: 0.075, output: 4.5 }],
  ["gpt-5.4-nano", { input: 0.2, cachedInput: 0.02, output: 1.25 }],
  ["gpt-5.5", { input: 5, cachedInput: 0.5, output: 30 }],
  ["gpt-5.6-sol", { input: 4, cachedInput: 0.4, cacheWrite: 5, output: 20 }],
  ["claude-haiku-4-5", { input: 1, cachedInput: 0.1, cacheWrite: 1.25, output: 5 }],
  ["claude-sonnet-4-5", { input: 3, cachedInput: 0.3, cacheWrite: 3.75, output: 15 }],
  ["claude-sonnet-4-6", { input: 3, cachedInput: 0.3, cacheWrite: 3.75, output: 15 }],
  ["claude-opus-5", { input: 5, cachedInput: 0.5, cacheWrite: 6.25, output: 25 }],
  ["claude-opus-5-5", { input: 4, cachedInput: 0.2, cacheWrite: 5, output: 20 }],
]);

export function listPriceOf(model: string): Price | undefined {
  const name = model
    .toLowerCase()
    .replace(/^(openai|anthropic)\//, "")
    .replace(/(?<=^claude.*)\./g, "-");
  return LIST_PRICES.get(name) ?? LIST_PRICES.get(name.replace(/-\d{4}-?\d\d-?\d\d$/, ""));
}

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
