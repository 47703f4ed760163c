/** In rising order of weight: where edges share a stretch, a later look lies on top. */
export const EDGE_LOOKS = {
  plain: { colour: "var(--color-edge)", width: 1.5, dashes: "6 4", label: "border-warn-tint/40 text-warn" },
  dimmed: { colour: "var(--color-line-strong)", width: 1.5, dashes: "6 4", label: "border-line-strong text-muted" },
  taken: { colour: "var(--color-ink)", width: 2.5, dashes: "none", label: "border-warn-tint/60 text-warn" },
  covered: { colour: "var(--color-good)", width: 2.5, dashes: "none", label: "border-good/60 text-good" },
  uncovered: { colour: "var(--color-bad)", width: 2.5, dashes: "6 4", label: "border-dashed border-bad text-bad" },
  blamed: {
    colour: "var(--color-accent)",
    width: 3.5,
    dashes: "none",
    label: "border-accent text-accent ring-2 ring-accent",
  },
  changed: {
    colour: "var(--color-good)",
    width: 3.5,
    dashes: "none",
    label: "border-good text-good ring-2 ring-good",
  },
};

export type EdgeLook = keyof typeof EDGE_LOOKS;

export const weightOf = (look: EdgeLook): number => Object.keys(EDGE_LOOKS).indexOf(look);
