// Apart from the schema, so that a page can use them without loading Zod.
export const SPEAKING_TYPES = ["startCall", "agentNode", "endCall"] as const;
export const KNOWN_TYPES = [
  ...SPEAKING_TYPES,
  "globalNode",
  "trigger",
  "webhook",
  "qa",
  "tuner",
  "noveum",
  "paygent",
] as const;
