import { z } from "zod";
import { InputError } from "@/lib/base/input-error";

export type SensoSettings = {
  apiKey: string;
  baseUrl?: string;
  /** The content that this agent is checked against. Left out, it is all that the organisation holds. */
  contentIds?: string[];
  timeoutSeconds?: number;
};

const envSchema = z.object({
  SENSO_API_KEY: z.string().regex(/^[!-~]+$/, "holds a character that cannot be part of a key."),
  SENSO_BASE_URL: z
    .url({ protocol: /^https?$/, error: "must be an address that starts with http:// or https://." })
    .optional(),
  SENSO_CONTENT_IDS: z
    .string()
    .transform((ids) => ids.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(z.guid("must be content ids, separated by commas.")))
    .optional(),
});

/** Null when no key is set. */
export function sensoFromEnv(env: Record<string, string | undefined>): SensoSettings | null {
  const given = Object.fromEntries(Object.keys(envSchema.shape).map((name) => [name, env[name]?.trim() || undefined]));
  if (!given.SENSO_API_KEY) return null;
  const { data, error } = envSchema.safeParse(given);
  if (data) return { apiKey: data.SENSO_API_KEY, baseUrl: data.SENSO_BASE_URL, contentIds: data.SENSO_CONTENT_IDS };
  const [issue] = error.issues;
  throw new InputError(String(issue?.path[0]), null, issue?.message ?? "is not valid.");
}
