import { diffWordsWithSpace } from "diff";

export type DiffPart = { kind: "same" | "added" | "removed" | "folded"; text: string };

/** How much unchanged text stays beside a change. */
export type Context = { characters: number; lines: number };

const WIDE: Context = { characters: 160, lines: Number.POSITIVE_INFINITY };
const LONGEST_EDIT = 2_000;
/** Folding fewer saves next to no room, and may hide the very sentence that the change is about. */
const WORDS_TO_FOLD = 40;

/** A word diff in which long unchanged stretches are `folded`. The parts join up to the whole of both texts. */
export function foldedWordDiff(before: string, after: string, context = WIDE): DiffPart[] {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: LONGEST_EDIT });
  if (!changes) {
    return [
      { kind: "removed", text: before },
      { kind: "added", text: after },
    ];
  }
  const parts = changes.flatMap(({ added, removed, value }, index): DiffPart[] => {
    if (added || removed) return [{ kind: added ? "added" : "removed", text: value }];
    return fold(value, context, index > 0, index < changes.length - 1);
  });
  return joinEdits(parts);
}

const isEdit = (part: DiffPart | undefined): boolean => part?.kind === "added" || part?.kind === "removed";

/** Changed words with only a space between them become one removed phrase and one added phrase, which read as prose. */
function joinEdits(parts: DiffPart[]): DiffPart[] {
  const joined: DiffPart[] = [];
  let [removed, added] = ["", ""];
  const flush = (): void => {
    if (removed) joined.push({ kind: "removed", text: removed });
    if (added) joined.push({ kind: "added", text: added });
    [removed, added] = ["", ""];
  };
  for (const [index, part] of parts.entries()) {
    const bridges = /^ +$/.test(part.text) && isEdit(parts[index - 1]) && isEdit(parts[index + 1]);
    if (isEdit(part) || bridges) {
      if (part.kind !== "added") removed += part.text;
      if (part.kind !== "removed") added += part.text;
    } else {
      flush();
      joined.push(part);
    }
  }
  flush();
  return joined;
}

function fold(text: string, { characters, lines }: Context, keepHead: boolean, keepTail: boolean): DiffPart[] {
  const written = [...text.matchAll(/\S.*/g)];
  const [first, last] = [written[lines - 1], written.at(-lines)];
  const space = text.indexOf(" ", characters);
  const head = Math.min(space < 0 ? text.length : space, first ? first.index + first[0].length : text.length);
  const tail = Math.max(text.lastIndexOf(" ", text.length - characters), last?.index ?? 0);
  const [start, end] = [keepHead ? head : 0, keepTail ? tail : text.length];
  const hidden = text.slice(start, end).trim();
  const isShort = hidden.split(/\s+/).length < WORDS_TO_FOLD && hidden.split(/\n+/).length <= lines + 1;
  if (end <= start || isShort) return [{ kind: "same", text }];
  const parts: DiffPart[] = [
    { kind: "same", text: text.slice(0, start) },
    { kind: "folded", text: text.slice(start, end) },
    { kind: "same", text: text.slice(end) },
  ];
  return parts.filter((part) => part.text !== "");
}
