/** The name under which Regraft's own decisions are recorded. */
export const AUTOMATION = "Regraft";
