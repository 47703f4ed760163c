import type { FieldChange } from "@/lib/workflow/diff";

/** A passage that was copied from a page has lost its line endings, so all white space counts alike. */
export function asPassage(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function timesIn(text: string, passage: string): number {
  return asPassage(text).split(passage).length - 1;
}

/** The first field in which a locked passage no longer stands whole. */
export function changedLock(changes: FieldChange[], locked: string[]): FieldChange | undefined {
  return changes.find(({ before, after }) => locked.some((text) => timesIn(after, text) < timesIn(before, text)));
}
