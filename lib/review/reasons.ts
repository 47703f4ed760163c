export const REJECTION_REASONS = [
  "Wrong node",
  "Wrong tone",
  "Too narrow",
  "Too broad",
  "Factually wrong",
  "Other",
] as const;

export const MAX_NOTE_LENGTH = 2_000;
