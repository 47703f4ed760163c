import type { Stroke } from "./drawing";

export type Box = { left: number; right: number; top: number; bottom: number };

/** A level or upright line: where it stands, and where it runs. */
type Rule = { at: number; from: number; to: number };

/** In points. Lines nearer than this are one, as the borders of two neighbouring cells are. */
export const SLACK = 3;

/** Joins the rules that continue one another, since many programs draw each cell's border apart. */
function joined(rules: Rule[]): Rule[] {
  const lines: Rule[][] = [];
  for (const rule of rules.toSorted((a, b) => a.at - b.at)) {
    const line = lines.at(-1);
    if (line?.[0] && rule.at - line[0].at < SLACK) line.push(rule);
    else lines.push([rule]);
  }
  return lines.flatMap((line) => {
    const whole: Rule[] = [];
    for (const { from, to } of line.toSorted((a, b) => a.from - b.from)) {
      const last = whole.at(-1);
      if (last && from < last.to + SLACK) last.to = Math.max(last.to, to);
      else whole.push({ at: line[0]?.at ?? 0, from, to });
    }
    return whole;
  });
}

const runs = ({ from, to }: Rule, start: number, end = start): boolean => from < start + SLACK && to > end - SLACK;

/** Finds the ruled box around a point. The same box is the same object each time. */
export function boxFinder(strokes: Stroke[]): (x: number, y: number) => Box | null {
  const level = joined(
    strokes.flatMap(({ x1, y1, x2, y2 }) => (Math.abs(y2 - y1) < 1 ? { at: y1, from: x1, to: x2 } : [])),
  );
  const upright = joined(
    strokes.flatMap(({ x1, y1, x2, y2 }) =>
      x2 - x1 < 1 ? { at: x1, from: Math.min(y1, y2), to: Math.max(y1, y2) } : [],
    ),
  );
  const boxes = new Map<string, Box>();
  return (x, y) => {
    const sides = upright.filter(({ from, to }) => from < y && to > y);
    const [left, right] = [sides.findLast(({ at }) => at < x), sides.find(({ at }) => at > x)];
    if (!left || !right) return null;
    // An underline does not reach from side to side.
    const across = level.filter((rule) => runs(rule, left.at, right.at));
    const [top, bottom] = [across.findLast(({ at }) => at < y), across.find(({ at }) => at > y)];
    if (!top || !bottom || !runs(left, top.at, bottom.at) || !runs(right, top.at, bottom.at)) return null;
    const box = { left: left.at, right: right.at, top: top.at, bottom: bottom.at };
    const key = Object.values(box).join();
    if (!boxes.has(key)) boxes.set(key, box);
    return boxes.get(key) ?? box;
  };
}
