/** Below this many, a percentage says more than the counts can bear. */
export const FEWEST_FOR_PERCENT = 20;

export const NO_DATA = "–";

const SPANS = [
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;

/** Null for a tiny sample. A few in very many never reads as 0%, nor nearly all as 100%. */
export function percent(part: number, whole: number): string | null {
  if (whole < FEWEST_FOR_PERCENT) return null;
  const share = (100 * part) / whole;
  if (share > 0 && share < 0.1) return "under 0.1%";
  if (share > 99.9 && share < 100) return "over 99.9%";
  return `${Number(share.toFixed(share < 10 || share > 99 ? 1 : 0))}%`;
}

export function timeSpan(seconds: number): string {
  const [unit, length] = SPANS.find(([, each]) => seconds >= each) ?? ["second", 1];
  const amount = seconds / length;
  return amount.toLocaleString("en", {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumFractionDigits: amount < 10 ? 1 : 0,
  });
}
