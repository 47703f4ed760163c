import type { OwnModel } from "@/lib/engine/calls/own-model";

const OBSTACLES = {
  managed: () => "runs on a model that Dograh manages, which Regraft cannot call",
  speech_to_speech: (name: string) => `runs on ${name}, a speech-to-speech model that cannot be replayed in text`,
};

/** Why replay is not on the agent's own model, to follow its name. Null when it is. */
export function standInNote({ name, obstacle }: OwnModel, playedBy: string): string | null {
  if (!obstacle) return name === playedBy ? null : `runs on ${name}, but ${playedBy} plays it in replay.`;
  const way = name === playedBy ? "Name an agent model to stand in for it" : `Replay uses ${playedBy} in its place`;
  return `${OBSTACLES[obstacle](name)}. ${way}.`;
}
