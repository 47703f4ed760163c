const MEGABYTE = 1024 * 1024;

/** Every limit on input, each set well above real use. */
export const LIMITS = {
  workflowBytes: 10 * MEGABYTE,
  documentBytes: 20 * MEGABYTE,
  /** The text parts of an Excel or Word file, which is a zip archive. */
  unpackedBytes: { Excel: 30 * MEGABYTE, Word: 2 * MEGABYTE },
  tableCells: 1_000_000,
  /** About the documents of one agent. */
  choices: 2_000,
  pdfPages: 1_000,
  htmlNesting: 500,
  callsFileBytes: 100 * MEGABYTE,
  uploadBytes: 100 * MEGABYTE,
  nesting: 100,
  nodes: 1_000,
  edges: 10_000,
  turnsPerCall: 2_000,
  charactersPerUtterance: 50_000,
  /** Of one agent. */
  goals: 50,
  scenarios: 1_000,
  scenario: { lines: 100, conditions: 100, characters: 20_000, tries: 100 },
  /** Of a goal or a scenario. */
  nameLength: 200,
  passwordLength: { least: 10, most: 128 },
  /** The body of a sign-in form, or of an API request other than one that sends calls. */
  formBytes: 64 * 1024,
  apiCalls: { count: 1_000, bytes: 10 * MEGABYTE },
  apiPageSize: 100,
  /** To export or delete together. */
  callsChosen: 1_000,
  wrongPasswords: { perAccount: { count: 10, minutes: 15 }, perAddress: { count: 30, minutes: 15 } },
  /** `perAddress` counts the requests that have neither a session nor a token. */
  requests: {
    perToken: { count: 600, minutes: 1 },
    perPerson: { count: 6_000, minutes: 1 },
    perAddress: { count: 1_200, minutes: 1 },
  },
} as const;

const megabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20);

/** The browser asks before it sends, and the server asks again. */
export function uploadSizeProblem(files: { size: number }[]): string | null {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (bytes <= LIMITS.uploadBytes) return null;
  return `These files come to ${megabytes(bytes)} MB, and one upload takes ${megabytes(LIMITS.uploadBytes)} MB. Add the calls in several parts.`;
}

export const MAX_LINE_LENGTH = 1_000;
export const MOST_LINES = 20;
