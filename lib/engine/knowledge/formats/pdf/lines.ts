import { isValue } from "@/lib/engine/knowledge/formats/tables/cells";

export type Word = { text: string; left: number; right: number };

/** Text at a spot on the page, in points. `y` grows downwards. One with a `grid` is a whole ruled table. */
export type Piece = Word & { y: number; size: number; words: Word[]; grid?: string[][] };

/** `pieces` are the line's runs of text that wide gaps set apart, from left to right. */
export type Line = { pieces: Piece[]; y: number; size: number; page: number };

/** In font sizes: a wider gap than any between words. */
const COLUMN_GAP = 0.7;
const WORD_GAP = 0.12;
const BULLET = /^(?:[•◦▪●■*\uf0b7\uf0a7-]|\d\d?[.)])$/;
const LEADER = /(?:\. ?){4,}|[…_]{2,}/g;

export const textOfLine = ({ pieces }: Line): string => pieces.map(({ text }) => text).join(" ");

function joinWords(row: Piece[]): Piece[] {
  const pieces: Piece[] = [];
  let previous: Piece | undefined;
  for (const piece of row.toSorted((a, b) => a.left - b.left)) {
    // Some programs print text twice over to make it bold.
    if (previous?.text === piece.text && piece.left - previous.left < 1) continue;
    previous = piece;
    const last = pieces.at(-1);
    const gap = last ? (piece.left - last.right) / Math.max(last.size, piece.size) : Infinity;
    const isRaised = last && gap < COLUMN_GAP && piece.size < last.size * 0.85 && last.y - piece.y > last.size * 0.15;
    // An accounting format leaves the currency sign at the far side of its cell.
    const isSignApart = last && /^[$€£]$/.test(last.text) && /^\d/.test(piece.text);
    const areTwoValues = last && gap > 0.35 && /\d$/.test(last.text) && /^[$€£]?\d/.test(piece.text);
    if (last && isRaised && /^\d+$/.test(piece.text)) {
      if (piece.text.length === 2 && /[$€£]\d+$/.test(last.text)) last.text += `.${piece.text}`;
    } else if (
      last &&
      !areTwoValues &&
      (gap < COLUMN_GAP || isSignApart || (pieces.length === 1 && BULLET.test(last.text)))
    ) {
      last.text += gap > WORD_GAP && !isSignApart ? ` ${piece.text}` : piece.text;
      last.right = piece.right;
      last.words = [...last.words, ...piece.words];
    } else pieces.push({ ...piece });
  }
  return pieces
    .map((piece) => ({
      ...piece,
      text: piece.text
        .replace(LEADER, " ... ")
        .replace(/^ \.\.\. | \.\.\. $/g, "")
        .trim(),
    }))
    .filter(({ text }) => text);
}

/** A page set in columns is written one column after the other, so its text jumps up and then stays to the right. */
function flowsOf(pieces: Piece[]): Piece[][] {
  const flows: Piece[][] = [[]];
  for (const [index, piece] of pieces.entries()) {
    const flow = flows.at(-1) ?? [];
    const previous = pieces[index - 1];
    if (previous && previous.y - piece.y > piece.size * 2 && piece.left > previous.right) {
      const ahead = pieces
        .slice(index, index + 40)
        .filter(({ y }) => y > piece.y - piece.size && y < previous.y + piece.size / 2);
      const edge = ahead.filter(({ left }) => Math.abs(left - piece.left) < piece.size);
      const staysRight = ahead.every(({ left }) => left > previous.right);
      const beginsWithWords = edge.length > 1 && edge.filter(({ text }) => isValue(text)).length * 2 < edge.length;
      // A bare column of names is the start of a table that was written column by column.
      const beside = flow.slice(-20).filter(({ y, text }) => y > piece.y - 1 && (isValue(text) || text.length > 30));
      const standsAlone = new Set(beside.map(({ y }) => y)).size > 1;
      if (staysRight && beginsWithWords && standsAlone) flows.push([]);
    }
    // A running head is often written last, and belongs above the first column.
    const isAboveAll = flows.every(([first]) => first && piece.y < first.y - piece.size);
    flows.at(isAboveAll ? 0 : -1)?.push(piece);
  }
  return flows;
}

/** The page's lines in reading order, from its pieces in the order that the file holds them. */
export function linesOf(pieces: Piece[], page: number): Line[] {
  return flowsOf(pieces).flatMap((flow) => {
    const rows: { y: number; size: number; pieces: Piece[] }[] = [];
    for (const piece of flow.toSorted((a, b) => a.y - b.y)) {
      const row = rows.at(-1);
      if (row && !piece.grid && !row.pieces[0]?.grid && piece.y - row.y < Math.max(row.size, piece.size) * 0.45) {
        row.pieces.push(piece);
        if (piece.size > row.size) Object.assign(row, { y: piece.y, size: piece.size });
      } else rows.push({ y: piece.y, size: piece.size, pieces: [piece] });
    }
    return rows
      .map((row) => ({ ...row, page, pieces: joinWords(row.pieces) }))
      .filter((line) => line.pieces.length > 0);
  });
}
