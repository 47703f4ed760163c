import type { Question, TableColumn } from "@/lib/engine/knowledge/table";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import { type Guess, guessesFor, privateAmong, rivalLabels } from "./price-labels";
import type { Sheet } from "./sheet";

/** `replacedBy` are the columns that hold its newer prices. */
export type ReadColumn = TableColumn & { guess: Guess | null; replacedBy: number[] };

/** `rivals` are the columns of each question. */
export type ReadColumns = { columns: ReadColumn[]; questions: Question[]; rivals: number[][] };

const LIST = new Intl.ListFormat("en", { type: "disjunction" });

export function questionAbout({ columns = [], rows = [] }: Partial<Question>): Question {
  const names = [...columns, ...rows].map((name) => `"${name}"`);
  return { text: `Which price does a caller pay: ${LIST.format(names)}?`, columns, rows };
}

/** Whether the row gives different prices in these columns. */
export function differIn(cells: string[], columns: number[]): boolean {
  const [first, ...others] = columns.flatMap((column) => {
    const values = findValues(cells[column] ?? "");
    return values.find(({ kind }) => kind === "amount") ?? values.slice(0, 1);
  });
  return others.some((other) => first && !sameValue(first, other));
}

function guessedColumns({ headings, columns, kinds, naming }: Sheet): ReadColumn[] {
  const figures = [...kinds.keys()].filter((at) => ["amount", "number", "percentage"].includes(kinds[at] ?? ""));
  // A count of stock or a rate of tax beside a cost is no price to charge.
  const priced = figures.filter(
    (at) => kinds[at] === "amount" || guessesFor([headings[at] ?? ""], true)[0]?.thing === "",
  );
  const guesses = guessesFor(
    priced.map((at) => headings[at] ?? ""),
    true,
  );
  const isPrivate = privateAmong(columns);
  return columns.map((name, at) => {
    const own = guesses[priced.indexOf(at)];
    const guess = own?.guess ?? (!naming.includes(at) && isPrivate(name) ? "internal" : null);
    const current = priced.filter((_, index) => !guesses[index]?.guess);
    const alike = current.filter((other) => guesses[priced.indexOf(other)]?.thing === own?.thing);
    const why = guess === "undercut" ? "old" : guess;
    return { name, forCallers: !guess, why, inQuestion: false, guess, replacedBy: alike.length > 0 ? alike : current };
  });
}

/** Which columns are for callers: as a person chose, or else as their headings suggest. */
export function readColumns(sheet: Sheet, chosen: Map<number, boolean>): ReadColumns {
  const columns = guessedColumns(sheet);
  const isPrice = (at: number): boolean =>
    sheet.kinds[at] === "amount" || (sheet.kinds[at] === "number" && /\p{L}/u.test(sheet.headings[at] ?? ""));
  const open = [...columns.keys()].filter((at) => columns[at]?.forCallers && isPrice(at));
  const choose = (at: number, forCallers: boolean): void =>
    void Object.assign(columns[at] ?? {}, { forCallers, why: "chosen", guess: null });
  for (const [at, forCallers] of chosen) choose(at, forCallers);
  const rivals = rivalLabels(open.map((at) => sheet.headings[at] ?? "")).flatMap((positions) => {
    const group = positions.flatMap((position) => open[position] ?? []);
    const undecided = group.filter((at) => !chosen.has(at));
    // To say which price callers pay is to say that they do not pay its rivals.
    const isAnswered = group.some((at) => chosen.get(at));
    if (isAnswered) for (const at of undecided) choose(at, false);
    return !isAnswered && sheet.rows.some(({ cells }) => differIn(cells, undecided)) ? [undecided] : [];
  });
  for (const at of rivals.flat()) Object.assign(columns[at] ?? {}, { inQuestion: true });
  const questions = rivals.map((group) => questionAbout({ columns: group.map((at) => sheet.columns[at] ?? "") }));
  return { columns, questions, rivals };
}
