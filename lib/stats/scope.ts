import { z } from "zod";
import type { Period } from "./period";

const text = z.string().optional().catch(undefined);

/** What an address says about which dates and agents to count. */
export const SCOPE_PARAMS = {
  agentId: z.string().optional(),
  from: text,
  to: text,
  zone: text,
  days: z.coerce.number().int().min(1).optional().catch(undefined),
};

export type ScopeParams = z.infer<z.ZodObject<typeof SCOPE_PARAMS>>;

/** `names` holds the agents that count, by id. `agentId` is set when the address names one. */
export type Scope = { period: Period; names: Map<string, string>; agentId?: string };

export const idsIn = ({ names }: Scope): string[] => [...names.keys()];
