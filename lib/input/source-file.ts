/** A file from disk or from an upload. `name` is what messages and citations call it. */
export type SourceFile = { name: string; bytes: Uint8Array };

export function textOf(file: SourceFile): string {
  return new TextDecoder().decode(file.bytes);
}
