export type Point = { x: number; y: number };
export type Box = Point & { width: number; height: number };

/** Where an edge runs, and where its label lies. */
export type Route = { points: Point[]; label: Box };

export const CARD = { width: 320, height: 150 };

const LABEL = { height: 26, characterWidth: 7.4, padding: 26, widest: 230 };

export function labelSize(text: string): { width: number; height: number } {
  return { width: Math.min(LABEL.widest, text.length * LABEL.characterWidth + LABEL.padding), height: LABEL.height };
}

export function centredOn({ x, y }: Point, size: { width: number; height: number }): Box {
  return { x: x - size.width / 2, y: y - size.height / 2, ...size };
}

export function overlaps(a: Box, b: Box, gap: number): boolean {
  const apartSideways = a.x + a.width + gap <= b.x || b.x + b.width + gap <= a.x;
  return !(apartSideways || a.y + a.height + gap <= b.y || b.y + b.height + gap <= a.y);
}

export function boundsOf(points: Point[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export function segmentsOf(points: Point[]): [Point, Point][] {
  return points.slice(1).map((point, index) => [points[index] ?? point, point]);
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function lengthOf([from, to]: [Point, Point]): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** An SVG path through the points, with rounded corners. */
export function roundedPath(points: Point[]): string {
  const near = (corner: Point, other: Point): string => {
    const { x, y } = between(corner, other, Math.min(0.5, 10 / lengthOf([corner, other])));
    return `${x} ${y}`;
  };
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      const here = `${point.x} ${point.y}`;
      if (!before) return `M${here}`;
      return after ? `L${near(point, before)}Q${here} ${near(point, after)}` : `L${here}`;
    })
    .join("");
}
