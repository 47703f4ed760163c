import { z } from "zod";
import type { Call } from "./call";

/** `provider` is Dograh's name for it. `obstacle` says why replay can never call it. */
export type OwnModel = { name: string; provider?: string; obstacle: "speech_to_speech" | null };

/** What an agent's runs say of its model, for the model settings. */
export type Recorded = { recordedModel?: string; recordedProvider?: string };

const name = z.string().optional().catch(undefined);
const contextSchema = z.object({
  runtime_configuration: z.object({ realtime_model: name, llm_provider: name, llm_model: name }),
});

/** The model that spoke in a run. A speech-to-speech run also names a text model, which only extracts variables. */
export function ownModelOf(context: unknown): OwnModel | null {
  const used = contextSchema.safeParse(context).data?.runtime_configuration;
  if (used?.realtime_model) return { name: used.realtime_model, obstacle: "speech_to_speech" };
  return used?.llm_model ? { name: used.llm_model, provider: used.llm_provider, obstacle: null } : null;
}

export function recordedIn(call: Call | null): Recorded {
  return { recordedModel: call?.model, recordedProvider: ownModelOf(call?.context)?.provider };
}
