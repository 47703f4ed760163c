export const REJECTION_REASONS = [
  "Wrong node",
  "Wrong tone",
  "Too narrow",
  "Too broad",
  "Factually wrong",
  "Other",
] as const;

export const MAX_NOTE_LENGTH = 2_000;
export const MAX_HINT_LENGTH = 500;
/** For an edited patch and a locked passage. */
export const MAX_PASSAGE_LENGTH = 5_000;
