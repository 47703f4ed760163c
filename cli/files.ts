import { randomUUID } from "node:crypto";
import { access, constants, mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { InputError } from "@/lib/base/input-error";
import { linesIn, refuseIfLarger, type SourceFile } from "@/lib/base/source-file";
import type { LineSource } from "@/lib/engine/calls/records";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EISDIR: "it is a folder, and a file is needed",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

async function at<T>(path: string, operation: Promise<T>): Promise<T> {
  return operation.catch((error: NodeJS.ErrnoException) => {
    throw new InputError(path, null, `${CAUSES[error.code ?? ""] ?? error.message}.`);
  });
}

export async function readSource(path: string, limit: number): Promise<SourceFile> {
  refuseIfLarger(path, (await at(path, stat(path))).size, limit);
  return { name: path, bytes: await at(path, readFile(path)) };
}

export function lineSource(path: string): LineSource {
  return {
    name: path,
    async *lines() {
      yield* linesIn((await at(path, open(path))).createReadStream());
    },
  };
}

/** The file itself, or the folder's files with one of the extensions. Hidden files and Office's locks are not data. */
export async function filesAt(
  path: string,
  extensions: readonly string[],
): Promise<{ paths: string[]; ignored: string[] }> {
  if (!(await at(path, stat(path))).isDirectory()) return { paths: [path], ignored: [] };
  const names = (await at(path, readdir(path, { recursive: true })))
    .filter((name) => extname(name) !== "" && !/(^|[\\/])(\.|~\$|__MACOSX)/.test(name))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const isWanted = (name: string): boolean => extensions.includes(extname(name).toLowerCase());
  const paths = names.filter(isWanted).map((name) => join(path, name));
  if (paths.length === 0) throw new InputError(path, null, `the folder holds no ${extensions.join(", ")} file.`);
  return { paths, ignored: names.filter((name) => !isWanted(name)).map((name) => join(path, name)) };
}

/** A pipe gives its text once. */
export async function canBeReadTwice(path: string): Promise<boolean> {
  const found = await at(path, stat(path));
  return found.isFile() || found.isDirectory();
}

/** Asked before any model request, so that none is spent on a result that cannot be saved. */
export async function refuseIfUnwritable(path: string): Promise<void> {
  await at(dirname(path), access(dirname(path), constants.W_OK));
  const existing = await stat(path).catch(() => null);
  if (existing?.isDirectory()) throw new InputError(path, null, `${CAUSES.EISDIR}.`);
}

export async function makeFolder(path: string): Promise<void> {
  await at(path, mkdir(path, { recursive: true }));
}

/** The file appears whole or not at all. */
export async function writeWhole(path: string, text: string): Promise<void> {
  // A device or a pipe cannot be replaced by a rename.
  if ((await stat(path).catch(() => null))?.isFile() === false) return at(path, writeFile(path, text));
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    await at(path, writeFile(partial, text));
    await at(path, rename(partial, path));
  } finally {
    await rm(partial, { force: true });
  }
}
