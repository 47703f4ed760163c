/** Where a patch stands today. It has exactly one. */
export const FATES = {
  failed: "Rejected by replay",
  refused: "Rejected by a person",
  inconclusive: "Not enough evidence",
  undecided: "Not replayed yet",
  passed: "Passed, not chosen",
  approved: "Approved, not promoted",
  removed: "Promoted, no longer live",
  live: "Live",
} as const;

export type Fate = keyof typeof FATES;

/** Each step of the funnel holds all that came further, so none can outgrow the one before. */
export const FATE_GROUPS = {
  proposed: { label: "Proposed", fates: Object.keys(FATES) as Fate[] },
  rejected: { label: "Rejected", fates: ["failed", "refused"] },
  survived: { label: "Passed replay", fates: ["refused", "passed", "approved", "removed", "live"] },
  accepted: { label: "Approved", fates: ["approved", "removed", "live"] },
  promoted: { label: "Promoted", fates: ["removed", "live"] },
} satisfies Record<string, { label: string; fates: Fate[] }>;

export type FateFilter = Fate | keyof typeof FATE_GROUPS;

export const FATE_FILTERS = {
  ...Object.fromEntries(Object.entries(FATES).map(([fate, label]) => [fate, { label, fates: [fate] }])),
  ...FATE_GROUPS,
} as Record<FateFilter, { label: string; fates: Fate[] }>;
