import { ModelError } from "@/lib/engine/models/errors";
import type { Workflow } from "@/lib/engine/workflow/schema";

const MENTION = "RECORDING_ID:";
/** Dograh's editor writes a recording into a prompt with its words in brackets. */
const MENTIONS = /RECORDING_ID:\s*([^\s[]+)(?:[ \t]*\[((?:[^[\]]|\[[^[\]]*\])*)\])?/g;
const FIRST_PART = /▸[^●]*|●[^▸]*/;
const PLAYED = /●\s*(\S*)[^▸]*/g;

/** To the same effect as Dograh's own, in other words. */
const INSTRUCTIONS = `Required form of every reply: its very first character is one of two markers, ▸ or ●.

To speak words of your own, which a synthetic voice reads out, write ▸, a space and all that you want to say:
▸ Good morning, what can I do for you?

To play one of the recordings, write ●, a space, the recording's id and then the transcript that was given for it:
● welcome_clip [ the transcript as given ]

Choose ● when a recording suits the moment well, and ▸ when the moment needs words made for it.
The marker decides how the reply is played, so a reply holds one marker only, never both, and nothing beyond its form.`;

/** What follows a node's prompt. A recording that only the global prompt names adds nothing. */
export function recordingInstructionsFor(nodePrompt: string): string {
  return nodePrompt.includes(MENTION) ? INSTRUCTIONS : "";
}

function usesRecordings({ nodes }: Workflow): boolean {
  return nodes.some(({ data }) => data.prompt?.includes(MENTION));
}

function mentionsIn({ nodes }: Workflow): RegExpExecArray[] {
  return nodes.flatMap(({ data }) => [...(data.prompt ?? "").matchAll(MENTIONS)]);
}

/** What the prompts say of recordings, which bears on how a reply is heard on any node. */
export function recordingsOf(workflow: Workflow): string[] {
  return mentionsIn(workflow).map(([mention]) => mention);
}

/** The ids of the recordings that only the candidate names. Nothing shows that Dograh has them, or what they say. */
export function newRecordings(live: Workflow, candidate: Workflow): string[] {
  const idsIn = (workflow: Workflow): string[] => mentionsIn(workflow).flatMap(([, id]) => id ?? []);
  const known = new Set(idsIn(live));
  return [...new Set(idsIn(candidate))].filter((id) => !known.has(id));
}

/** The part of a reply that Dograh plays and keeps in the history: from its first marker up to one of the other kind. */
export function playedPartOf(text: string, workflow: Workflow): string {
  return (usesRecordings(workflow) && FIRST_PART.exec(text)?.[0].trimEnd()) || text;
}

/**
 * What the caller hears of it. Only the id picks a recording, and editing its words in a prompt does not change the
 * audio, so they are taken from the live version where it has them.
 */
export function heardOf(text: string, workflow: Workflow, live: Workflow = workflow): string {
  if (!/[▸●]/.test(text) || ![live, workflow].some(usesRecordings)) return text;
  const mentions = [live, workflow].flatMap(mentionsIn);
  function wordsOf(_played: string, id: string): string {
    const mention = mentions.find(([, named]) => named === id);
    // Dograh plays nothing for an id that it does not have.
    if (!mention) return "";
    if (mention[2]?.trim()) return mention[2].trim();
    throw new ModelError("request", `The agent played the recording ${id}, and no prompt gives its words.`);
  }
  return text.replace(PLAYED, wordsOf).replace(/▸ ?/g, "").trim();
}
