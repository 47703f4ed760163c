import { InvalidArgumentError } from "commander";

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least}${most < 2 ** 32 ? ` to ${most}` : " up"}.`);
  };
}

export function dollarAmount(text: string): number {
  if (/^\$?(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text.replace("$", ""));
  throw new InvalidArgumentError("Give an amount of US dollars, such as 2.50.");
}

export function share(text: string): number {
  const rate = Number.parseFloat(text) / (text.endsWith("%") ? 100 : 1);
  if (/^(\d+\.?\d*|\.\d+)%?$/.test(text) && rate <= 1) return rate;
  throw new InvalidArgumentError("Give a share from 0 to 1, or a percentage such as 10%.");
}
