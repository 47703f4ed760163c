import type { OwnModel } from "@/lib/engine/calls/own-model";
import { knownName } from "@/lib/engine/models/providers";

/** Why replay is not on the agent's own model, to follow its name. Null when it is. */
export function standInNote({ name, provider, obstacle }: OwnModel, playedBy: string): string | null {
  if (!obstacle && knownName(name, provider) === playedBy) return null;
  const way = name === playedBy ? "Name an agent model to stand in for it" : `Replay uses ${playedBy} in its place`;
  if (obstacle) return `runs on ${name}, a speech-to-speech model that cannot be replayed in text. ${way}.`;
  if (provider !== "dograh") return `runs on ${name}, but ${playedBy} plays it in replay.`;
  return `runs on a model that Dograh manages. To try that one, choose the provider Dograh and enter a service key. ${way}.`;
}
