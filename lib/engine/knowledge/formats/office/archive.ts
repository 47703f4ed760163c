import { type Unzipped, unzipSync, zipSync } from "fflate";
import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import type { SourceFile } from "@/lib/base/source-file";

/** Both the old Office formats and password-protected new ones are compound files, not zip archives. */
const COMPOUND_FILE = Buffer.from("d0cf11e0a1b11ae1", "hex");

function refuseCompoundFile({ name, bytes }: SourceFile, program: string): void {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!buffer.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE)) return;
  const problem = buffer.includes("EncryptedPackage", 0, "utf16le")
    ? "it is protected by a password. Save a copy without one."
    : `it is in the old ${program} format, whatever its name says. Open it and save it in the current format.`;
  throw new InputError(name, null, problem);
}

/** Pictures and other binary parts are left empty: they hold no text, and they are most of a large file. */
function unpack({ name, bytes }: SourceFile, limit: number): Unzipped {
  const emptied: Unzipped = {};
  let total = 0;
  const parts = unzipSync(bytes, {
    filter: (part) => {
      if (!/\.(?:xml|rels)$/i.test(part.name)) {
        if (!part.name.endsWith("/")) emptied[part.name] = new Uint8Array();
        return false;
      }
      total += Math.max(part.originalSize, part.size);
      if (total <= limit) return true;
      throw new InputError(name, null, `it unpacks to more than the limit of ${limit / 2 ** 20} MB. Split it up.`);
    },
  });
  return { ...emptied, ...parts };
}

/** The library that parses a file gets it packed anew, so it never unpacks anything that was not measured. */
export function repack(parts: Unzipped): Uint8Array {
  return zipSync(parts, { level: 0 });
}

/** Unpacks an Office file for `parse`, and names the cause when either step fails. */
export async function openArchive<T>(
  file: SourceFile,
  program: "Excel" | "Word",
  parse: (parts: Unzipped) => Promise<T>,
): Promise<T> {
  refuseCompoundFile(file, program);
  try {
    return await parse(unpack(file, LIMITS.unpackedBytes[program]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    const problem = `it is damaged, or was not saved by ${program}. Open it there and save it again.`;
    throw Object.assign(new InputError(file.name, null, problem), { cause: error });
  }
}
