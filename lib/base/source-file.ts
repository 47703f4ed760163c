import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "./input-error";

/** A file from disk or from an upload. `name` is what messages and citations call it. */
export type SourceFile = { name: string; bytes: Uint8Array };

/** The one place where bytes become text. A byte order mark outranks the encoding that is named here. */
function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
}

export function textOf({ name, bytes }: SourceFile): string {
  const text = decode(bytes);
  if (text.includes("\0")) throw new InputError(name, null, "it is not text. Save it again as UTF-8 text.");
  return text;
}

const LINE_END = /\r\n?|\n/;
/** The byte order mark and the line feed of each encoding whose characters are two bytes wide. */
const WIDE: Record<string, [mark: number[], feed: number[]]> = {
  "utf-16le": [
    [0xff, 0xfe],
    [0x0a, 0],
  ],
  "utf-16be": [
    [0xfe, 0xff],
    [0, 0x0a],
  ],
};

/** Where the last whole line of the bytes ends. */
function endOfLines(bytes: Buffer, feed: Buffer): number {
  let at = bytes.lastIndexOf(feed);
  while (at > 0 && at % feed.length !== 0) at = bytes.lastIndexOf(feed, at - 1);
  return at < 0 ? 0 : at + feed.length;
}

/** The lines of a file that is never held whole. Each run of whole lines is decoded as a file of its own. */
export async function* linesIn(pieces: AsyncIterable<Uint8Array> | Uint8Array[]): AsyncGenerator<string> {
  let held: Buffer[] = [];
  let odd = Buffer.alloc(0);
  let form: Buffer[] | undefined;
  for await (const piece of pieces) {
    const bytes = Buffer.concat([odd, piece]);
    const whole = bytes.subarray(0, bytes.length - (bytes.length % 2));
    odd = bytes.subarray(whole.length);
    if (whole.length === 0) continue;
    form ??= (WIDE[getBOMEncoding(whole) ?? ""] ?? [[], [0x0a]]).map((part) => Buffer.from(part));
    const [mark, feed] = form as [Buffer, Buffer];
    const end = endOfLines(whole, feed);
    if (end > 0) {
      yield* decode(Buffer.concat([...held, whole.subarray(0, end)]))
        .split(LINE_END)
        .slice(0, -1);
      held = [mark];
    }
    held.push(whole.subarray(end));
  }
  yield* decode(Buffer.concat([...held, odd])).split(LINE_END);
}

export function refuseIfLarger(name: string, size: number, limit: number): void {
  if (size > limit) throw new InputError(name, null, `it is larger than the limit of ${limit / 1024 / 1024} MB.`);
}
