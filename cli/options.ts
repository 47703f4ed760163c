export type InspectOptions = { workflow: string; tools?: string; knowledge?: string; out?: string; json?: boolean };

export type CapOptions = { maxRequests?: number; maxTokens?: number; maxCost?: number };

export type AgentOptions = CapOptions & {
  workflow: string;
  knowledge?: string;
  tools?: string;
  toolSamples?: string;
  goals?: string;
  scenarios?: string;
  calls?: string;
  json?: boolean;
};

export type CallOptions = AgentOptions & {
  judge: "model" | "built-in" | "values";
  rules?: string;
  sample?: number;
};

export type GateOptions = CallOptions & { thorough?: boolean; pin?: string[]; accept?: string[] };

export type ValidateOptions = GateOptions & { candidate: string[]; summary?: string; junit?: string };

export type EvolveOptions = GateOptions & { proposer: "model" | "rules"; out?: string; data?: string };

export type TestOptions = CallOptions & { scenarios: string; tries?: number; summary?: string; junit?: string };

export type SuggestOptions = AgentOptions & { out: string; by: "model" | "wording" };

export type ProbeOptions = AgentOptions & { knowledge: string; out: string; questions?: number };

export type DograhOptions = { dograh: string; agent: number; json?: boolean };

export type PullOptions = DograhOptions & { out: string };

export type PublishOptions = DograhOptions & {
  workflow: string;
  expectVersion: number;
  keepDraft?: boolean;
  carryIntoDraft?: boolean;
  knowledge?: string;
  upload?: boolean;
  data?: string;
};

export const DEFAULT_DATA = ".regraft";
