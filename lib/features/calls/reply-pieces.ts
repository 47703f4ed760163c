import type { Fault, Verdict } from "@/lib/engine/check/verdict";

export type Mark = Fault["level"] | "unchecked";

/** `ends` lists the findings whose words end with this piece, by their position in the verdict. */
export type Piece = { text: string; start: number; mark: Mark | null; ends: number[] };

/** Cuts a reply wherever a mark begins or ends. Where marks overlap, the worst shows. */
export function piecesOf(reply: string, { findings, unchecked }: Pick<Verdict, "findings" | "unchecked">): Piece[] {
  const marks = [
    ...findings.flatMap(({ span, level }) => (span ? { ...span, mark: level } : [])),
    ...unchecked.map((span) => ({ ...span, mark: "unchecked" as const })),
  ];
  const cuts = [...new Set([0, reply.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? 0;
    return {
      text: reply.slice(start, end),
      start,
      mark: marks.find((span) => span.start <= start && end <= span.end)?.mark ?? null,
      ends: findings.flatMap(({ span }, position) => (span?.end === end ? position : [])),
    };
  });
}
