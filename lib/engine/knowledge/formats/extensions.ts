/** What a knowledge document's name may end in. This module imports nothing, so a browser can load it. */
export const KNOWLEDGE_EXTENSIONS = [
  ".md",
  ".markdown",
  ".txt",
  ".csv",
  ".tsv",
  ".xlsx",
  ".json",
  ".html",
  ".htm",
  ".docx",
  ".pdf",
] as const;

export type KnowledgeExtension = (typeof KNOWLEDGE_EXTENSIONS)[number];

export function knowledgeExtensionOf(name: string): KnowledgeExtension | undefined {
  return KNOWLEDGE_EXTENSIONS.find((extension) => name.toLowerCase().endsWith(extension));
}
