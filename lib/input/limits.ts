const MEGABYTE = 1024 * 1024;

/** Every limit on input, each set well above real use. */
export const LIMITS = {
  workflowBytes: 10 * MEGABYTE,
  documentBytes: 20 * MEGABYTE,
  /** The text parts of an Excel or Word file, which is a zip archive. */
  unpackedBytes: { Excel: 30 * MEGABYTE, Word: 2 * MEGABYTE },
  tableCells: 1_000_000,
  pdfPages: 1_000,
  htmlNesting: 500,
  callsFileBytes: 100 * MEGABYTE,
  uploadBytes: 100 * MEGABYTE,
  nesting: 100,
  nodes: 1_000,
  edges: 10_000,
  turnsPerCall: 2_000,
  charactersPerUtterance: 50_000,
} as const;
