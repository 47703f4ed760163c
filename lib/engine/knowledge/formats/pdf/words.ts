import { struck } from "@/lib/engine/knowledge/struck";
import type { Stroke } from "./drawing";
import type { Piece, Word } from "./lines";

const USUAL = { letter: 520, space: 280 };

/** Where each word of a run of text stands. The file gives only the run's own ends. */
export function wordsOf(text: string, left: number, right: number, size: number, widths?: Map<string, number>): Word[] {
  const words = text.split(/\s+/);
  const own = words.map((word) => [...word].reduce((sum, letter) => sum + (widths?.get(letter) ?? USUAL.letter), 0));
  const [letters, gaps] = [own.reduce((a, b) => a + b), words.length - 1];
  // The spaces take up what is left, unless the letters are set narrower or wider than the font has them.
  const spare = ((right - left) / size) * 1000 - letters;
  const space = gaps > 0 && spare / gaps > 100 && spare / gaps < 700 ? spare / gaps : USUAL.space;
  const scale = (right - left) / (letters + space * gaps || 1);
  let at = left;
  return words.map((word, index) => {
    const placed = { text: word, left: at, right: at + (own[index] ?? 0) * scale };
    at = placed.right + space * scale;
    return placed;
  });
}

const pieceOf = (words: Word[], { y, size }: Pick<Piece, "y" | "size">): Piece => ({
  text: words.map(({ text }) => text).join(" "),
  left: words[0]?.left ?? 0,
  right: words.at(-1)?.right ?? 0,
  y,
  size,
  words,
});

/** Parts a piece wherever `keyOf` changes from one word to the next. */
export function partedBy<Key>(piece: Piece, keyOf: (word: Word) => Key): [Key, Piece][] {
  const runs: [Key, Word[]][] = [];
  for (const word of piece.words) {
    const [key, last] = [keyOf(word), runs.at(-1)];
    if (last && last[0] === key) last[1].push(word);
    else runs.push([key, [word]]);
  }
  return runs.map(([key, words]) => [key, runs.length === 1 ? piece : pieceOf(words, piece)]);
}

function crosses({ x1, y1, x2, y2 }: Stroke, { left, right }: Word, { y, size }: Piece): boolean {
  if (Math.min(x2, right) - Math.max(x1, left) < (right - left) * 0.55 || Math.abs(y2 - y1) > size * 1.5) return false;
  const height = y - (y1 + ((y2 - y1) * ((left + right) / 2 - x1)) / (x2 - x1));
  return height > size * 0.14 && height < size * 0.55;
}

/** Marks the words that are struck through. A line that runs on past the text is a rule that lies behind it. */
export function withStruckWords(pieces: Piece[], strokes: Stroke[]): Piece[] {
  const striking = strokes.filter((stroke) => {
    const near = stroke.x2 - stroke.x1 < 3 ? [] : pieces.filter(({ y, size }) => Math.abs(y - stroke.y1) < size * 1.5);
    const crossed = near.flatMap((piece) => piece.words.filter((word) => crosses(stroke, word, piece)));
    const reach = (near[0]?.size ?? 0) * 1.5;
    const isWholeRow =
      crossed.some(({ text }) => /\d/.test(text)) &&
      near.filter((piece) => piece.words.some((word) => crossed.includes(word))).length > 1;
    return (
      isWholeRow ||
      (crossed.some(({ left }) => left - stroke.x1 < reach) && crossed.some(({ right }) => stroke.x2 - right < reach))
    );
  });
  if (striking.length === 0) return pieces;
  return pieces.map((piece) => {
    const isStruck = (word: Word): boolean => striking.some((stroke) => crosses(stroke, word, piece));
    const words = piece.words.map((word) => (isStruck(word) ? { ...word, text: struck(word.text) } : word));
    return piece.words.some(isStruck) ? pieceOf(words, piece) : piece;
  });
}
