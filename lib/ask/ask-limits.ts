export const MAX_LINE_LENGTH = 1_000;
export const MOST_LINES = 20;
