import type { DiffPart } from "@/lib/workflow/diff";

const isEdit = (part: DiffPart | undefined): boolean => part?.kind === "added" || part?.kind === "removed";

/** Changed words with only a space between them become one removed phrase and one added phrase, which read as prose. */
export function joinEdits(parts: DiffPart[]): DiffPart[] {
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
