import { InputError } from "./input-error";

/** A file from disk or from an upload. `name` is what messages and citations call it. */
export type SourceFile = { name: string; bytes: Uint8Array };

export function textOf(file: SourceFile): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(file.bytes);
  } catch {
    throw new InputError(file.name, null, "it is not UTF-8 text. Save it again with the UTF-8 encoding.");
  }
}

export function refuseIfLarger(name: string, size: number, limit: number): void {
  if (size > limit) throw new InputError(name, null, `it is larger than the limit of ${limit / 1024 / 1024} MB.`);
}
