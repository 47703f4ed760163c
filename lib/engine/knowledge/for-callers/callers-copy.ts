import { createHash } from "node:crypto";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import type { KnowledgeDocument, Passage } from "@/lib/engine/knowledge/knowledge";
import { WHY_NOT } from "@/lib/engine/knowledge/table";
import { copyNameOf, nameInDograh } from "./copy-name";
import { leftOutOf } from "./left-out";

/** What goes to Dograh of a document. `text` is the whole file, and `hash` its SHA-256, which Dograh knows it by. */
export type CallersCopy = {
  document: string;
  name: string;
  text: string;
  hash: string;
  /** That of the document itself. It says the same as the copy unless something was left out or corrected. */
  fileHash: string;
  isAllOfIt: boolean;
  leftOut: string[];
  /** While one is open, some price in the text may be one that callers must not hear. */
  questions: string[];
};

const PLAIN_TEXT = /\.(md|txt)$/i;
/** Comments, front matter and struck words are passed over by Regraft, and would not be by Dograh. */
const UNREAD = /<!--|~~|\u0336|^---/;

const joined = (passages: Passage[]): string => passages.map(({ text }) => text).join("\n\n");

const sha256 = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");

/**
 * Plain text that is all for callers goes as it is. Anything else goes as the text that Regraft read, since a sheet or
 * a page can hold more than it shows.
 */
export function callersCopy(file: SourceFile, document: KnowledgeDocument): CallersCopy {
  const read = joined(document.passages);
  const written = PLAIN_TEXT.test(file.name) ? textOf(file) : null;
  const isAllOfIt = read === joined(document.asWritten);
  const isWhole = written !== null && isAllOfIt && !UNREAD.test(written);
  const text = isWhole ? written : `${read}\n`;
  return {
    document: file.name,
    name: isWhole ? nameInDograh(file.name) : copyNameOf(file.name),
    text,
    hash: sha256(text),
    fileHash: sha256(file.bytes),
    isAllOfIt,
    leftOut: leftOutOf(document).map(({ text, place, why }) => `${text} (${place}), ${WHY_NOT[why]}`),
    questions: document.tables.flatMap(({ questions }) => questions.map(({ text }) => text)),
  };
}

/** Whether a file in Dograh, known by its hash or the start of that, says just what the copy says. */
export function isCurrent(hash: string, copy: CallersCopy): boolean {
  return hash !== "" && (copy.hash.startsWith(hash) || (copy.isAllOfIt && copy.fileHash.startsWith(hash)));
}
