import { diffArrays } from "diff";

/** The least that a merge keeps whole. Two changes within one of them clash. */
export type Unit = "sentence" | "clause";

/** `lead` is the white space before it. */
type Piece = { lead: string; text: string };
/** Takes the pieces from `start` up to `end` out of the base, and puts `added` in their place. */
type Edit = { start: number; end: number; added: Piece[] };
/** `leads` are those of the base's pieces, by position, as this side has them. */
type Side = { pieces: Piece[]; edits: Edit[]; leads: Map<number, string> };

const ENDS: Record<Unit, RegExp> = { sentence: /[.!?]["'”’)]?$/, clause: /[.!?,;:]["'”’)]?$|^and$/ };
const LIST_NUMBER = /^\d+\.$/;

function piecesOf(text: string, unit: Unit): Piece[] {
  const pieces: Piece[] = [];
  let isOpen = false;
  for (const [, lead = "", word = ""] of text.trim().matchAll(/(\s*)(\S+)/g)) {
    const last = pieces.at(-1);
    const goesOn: boolean = last !== undefined && isOpen && !lead.includes("\n");
    if (last && goesOn) last.text += lead + word;
    else pieces.push({ lead, text: word });
    isOpen = !ENDS[unit].test(word) || (!goesOn && LIST_NUMBER.test(word));
  }
  return pieces;
}

function sideOf(base: Piece[], pieces: Piece[]): Side {
  const side: Side = { pieces, edits: [], leads: new Map() };
  let at = 0;
  for (const { added, removed, value } of diffArrays(base, pieces, { comparator: (a, b) => a.text === b.text })) {
    if (added || removed) {
      const last = side.edits.at(-1);
      const edit = last?.end === at ? last : { start: at, end: at, added: [] };
      if (edit !== last) side.edits.push(edit);
      if (added) edit.added = value;
      else edit.end = at += value.length;
    } else for (const { lead } of value) side.leads.set(at++, lead);
  }
  return side;
}

const standsAt = (run: Piece[], all: Piece[], at: number): boolean =>
  run.every(({ text }, index) => all[at + index]?.text === text);
const timesIn = (run: Piece[], all: Piece[]): number => all.filter((_, at) => standsAt(run, all, at)).length;
const overlap = (a: Edit, b: Edit): boolean => a.start < b.end && b.start < a.end;
const isDeletion = ({ added }: Edit): boolean => added.length === 0;
const continuesLine = ({ start, end, added }: Edit): boolean =>
  start === end && start > 0 && !added[0]?.lead.includes("\n");

/** Whether the other side has made this edit too. A sentence that it has only moved is still there. */
function isMade({ start, end, added }: Edit, base: Piece[], ours: Side, theirs: Side): boolean {
  const removed = base.slice(start, end);
  const gain = (piece: Piece, over = base): number => timesIn([piece], theirs.pieces) - timesIn([piece], over);
  const covering = theirs.edits.find((edit) => edit.start <= start && end <= edit.end);
  const isAlike = covering?.added.length === added.length && standsAt(added, covering.added, 0);
  if (isAlike && [...removed, ...added].every((piece) => gain(piece, ours.pieces) === 0)) return true;
  if (removed.some((piece) => gain(piece) >= 0) || added.some((piece) => gain(piece) <= 0)) return false;
  if (added.length > 0 && timesIn(added, theirs.pieces) <= timesIn(added, base)) return false;
  // Anything else in their place may be a removed sentence in other words.
  return removed.length === 0 || isAlike || (covering !== undefined && added.length >= removed.length);
}

/** Where a sentence stands more than once, only what comes before it says which one an edit is about. */
function isAmbiguous({ start, end }: Edit, base: Piece[], theirs: Side): boolean {
  if (start === end && (start === 0 || end === base.length)) return false;
  let from = Math.min(start, end - 1);
  const times = (all: Piece[]): number => timesIn(base.slice(from, end), all);
  if (times(base) === 1 && times(theirs.pieces) <= 1) return false;
  while (from > 0 && (times(base) > 1 || times(theirs.pieces) > 1)) from--;
  return (
    theirs.edits.some((edit) => overlap(edit, { start: from, end, added: [] })) || times(theirs.pieces) > times(base)
  );
}

function clashes(ours: Edit, base: Piece[], theirs: Side): boolean {
  const beginsLine = base[ours.start]?.lead.includes("\n");
  return (
    isAmbiguous(ours, base, theirs) ||
    // Moving a sentence would bring back one that the other side has removed.
    ours.added.some((piece) => timesIn([piece], theirs.pieces) < timesIn([piece], base)) ||
    theirs.edits.some(
      (edit) =>
        overlap(ours, edit) ||
        ours.added.some((piece) => timesIn([piece], edit.added) > 0) ||
        // A sentence that was written to follow another would come to follow a third.
        (continuesLine(ours) && isDeletion(edit) && edit.end === ours.start) ||
        (continuesLine(edit) && isDeletion(ours) && ours.end === edit.start && beginsLine),
    )
  );
}

const pick = (base: string, ours = base, theirs = base): string => (theirs === base ? ours : theirs);

/** `onto` with the change from `before` to `after`, or null where both changed the same thing. */
export function mergeText(before: string, after: string, onto: string, unit: Unit): string | null {
  if (onto === before) return after;
  if (onto === after || before === after) return onto;
  const base = piecesOf(before, unit);
  const [ours, theirs] = [sideOf(base, piecesOf(after, unit)), sideOf(base, piecesOf(onto, unit))];
  const due = ours.edits.filter((edit) => !isMade(edit, base, ours, theirs));
  if (due.length === 0) return onto;
  if (due.some((edit) => clashes(edit, base, theirs))) return null;

  const edits = [...theirs.edits, ...due].sort(
    (a, b) => a.start - b.start || a.end - b.end || Number(continuesLine(b)) - Number(continuesLine(a)),
  );
  const merged: Piece[] = [];
  let at = 0;
  for (const edit of [...edits, { start: base.length, end: base.length, added: [] }]) {
    for (const { lead, text } of base.slice(at, edit.start))
      merged.push({ text, lead: pick(lead, ours.leads.get(at), theirs.leads.get(at++)) });
    const other = due.includes(edit) ? theirs : ours;
    const replaced = edit.end > edit.start ? base[edit.start] : undefined;
    for (const [index, { lead, text }] of edit.added.entries())
      merged.push({
        text,
        lead: replaced && index === 0 ? pick(replaced.lead, other.leads.get(edit.start), lead) : lead,
      });
    at = edit.end;
  }
  const body = merged.map(({ lead, text }, index) => (index === 0 ? text : (lead || " ") + text)).join("");
  const margin = (of: (text: string) => string): string => pick(of(before), of(after), of(onto));
  const head = margin((text) => (text.trim() ? text.slice(0, text.length - text.trimStart().length) : ""));
  return head + body + margin((text) => text.slice(text.trimEnd().length));
}
