const MARK = ".for-callers.txt";

/** Dograh keeps no folders, and puts a file's name into an address as it is. */
export const nameInDograh = (document: string): string => (document.split(/[\\/]/).at(-1) ?? "").replace(/[#?%]/g, "_");

/** The name of a document's copy that holds only what is for callers. */
export const copyNameOf = (document: string): string => nameInDograh(document) + MARK;

/** Whether a file in Dograh goes by the name of this document, or by that of its copy for callers. */
export function isNamedAfter(filename: string, document: string): boolean {
  return [document, nameInDograh(document), copyNameOf(document)].includes(filename);
}
