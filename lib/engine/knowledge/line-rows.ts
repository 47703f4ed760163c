type LineRow = { columns: string[]; cells: string[] };

const PRICE = String.raw`[$€£]?\d[\d.,]*(?: ?€)?`;
const SLASHED_PRICES = new RegExp(String.raw`^(\p{L}[^/]{1,60}?)[\s:.–-]+(${PRICE}(?: ?/ ?${PRICE})+)$`, "u");
const SLASHED_LABELS = /(?:^|\(|: )([^/():]{1,20}(?:\/[^/():]{1,20})+)\)?:?$/;

/** "Service: Oil change; Sedan: $49; SUV: $59" is a table row on one line, as lookups return them. */
export function labelledRow(line: string): LineRow | null {
  const fields = line.split("; ").map((part) => /^(?:([^:]{1,60}): )?(.*)$/.exec(part));
  if (
    fields.length < 2 ||
    fields.slice(1).some((field) => !field?.[1]) ||
    /[$€£]\d|: |^[\d.,]+ ?\p{L}{1,3}$/u.test(fields[0]?.[2] ?? "")
  )
    return null;
  return { columns: fields.map((field) => field?.[1] ?? ""), cells: fields.map((field) => field?.[2] ?? "") };
}

/** The sizes in a line such as "Pizzas (small / large)". */
export function slashedLabels(line: string): string[] | null {
  const labels = line.length <= 120 && !SLASHED_PRICES.test(line) ? SLASHED_LABELS.exec(line)?.[1] : undefined;
  return labels?.split("/").map((label) => label.trim().replace(/(?<=\d)["”″]/, " inch")) ?? null;
}

/** "Margherita 9.50 / 12.00" has a price for each of the sizes above it. */
export function slashedRow(line: string, labels: string[] | null): LineRow | null {
  const [, name = "", written = ""] = SLASHED_PRICES.exec(line) ?? [];
  const prices = written.split("/").map((price) => price.trim());
  const isLabelled = labels?.length === prices.length;
  // With no sizes, "24/7" and "3/4" are not prices.
  if (!name || !(isLabelled || prices.every((price) => /[$€£]|[.,]\d\d$/.test(price)))) return null;
  return { columns: ["", ...(isLabelled ? labels : [])], cells: [name, ...prices] };
}
