import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { listedRunSchema } from "@/lib/dograh/runs/list-runs";

const STATE = ".pull/state.json";
const OUTPUTS = ["workflow.json", "tools.json", "calls.jsonl", "versions"];

const stateSchema = z.object({
  format: z.literal(1),
  source: z.string(),
  runs: z.array(listedRunSchema),
  /** By run: when it was first seen with no log, or null once none is expected. */
  withoutLog: z.record(z.string(), z.number().nullable()),
  /** By file: a hash of what a pull wrote there. */
  written: z.record(z.string(), z.string()),
  /** The files in knowledge/ that a pull wrote. Any other file there is the user's. */
  documents: z.array(z.object({ id: z.string(), hash: z.string().nullish(), file: z.string() })),
});

type Content = string | Uint8Array | AsyncIterable<string>;
export type PullState = z.infer<typeof stateSchema>;

export type Folder = {
  state: PullState;
  /** Copies of files that someone edited and this pull replaces. */
  rescued: { file: string; copy: string }[];
  has(name: string): boolean;
  read(name: string): Promise<Buffer>;
  /** The file appears at once, and whole. */
  write(name: string, content: Content): Promise<void>;
  /** The file appears, or with null goes, at `commit`. */
  stage(name: string, content: Content | null): Promise<void>;
  commit(): Promise<void>;
  close(): Promise<void>;
};

/** `source` names the server and the agent. A folder holds one source, since run ids mean nothing across servers. */
export async function openFolder(root: string, source: string): Promise<Folder> {
  const has = (name: string): boolean => existsSync(join(root, name));
  const read = (name: string): Promise<Buffer> => readFile(join(root, name));
  const saved = has(STATE) ? stateSchema.safeParse(jsonOrUndefined(String(await read(STATE)))).data : undefined;
  const refuse = (cause: string): InputError => new InputError(root, null, `${cause}. Give another folder.`);
  if (saved && saved.source !== source) throw refuse(`it holds a pull of ${saved.source}`);
  const foreign = saved ? undefined : [...OUTPUTS, STATE].find(has);
  if (foreign) throw refuse(`it holds ${foreign}, which a pull would overwrite and did not write`);

  const work = join(root, ".pull/work");
  await rm(work, { recursive: true, force: true });
  await mkdir(work, { recursive: true });
  await mkdir(join(root, "knowledge"), { recursive: true });
  const scratch = await mkdtemp(join(work, "pull-"));
  const staged = new Map<string, string | null>();
  let count = 0;

  async function prepare(content: Content): Promise<string> {
    const path = join(scratch, String(count++));
    await writeFile(path, content);
    return path;
  }
  async function place(name: string, prepared: string | null): Promise<void> {
    const path = join(root, name);
    if (!prepared) return rm(path, { force: true });
    await mkdir(dirname(path), { recursive: true });
    await rename(prepared, path);
  }
  const write = async (name: string, content: Content): Promise<void> => place(name, await prepare(content));

  const state = saved ?? { format: 1, source, runs: [], withoutLog: {}, written: {}, documents: [] };
  if (!saved) await write(STATE, JSON.stringify(state));
  const rescued: Folder["rescued"] = [];

  async function stage(name: string, content: Content | null): Promise<void> {
    const present = state.written[name] && has(name) ? await read(name) : null;
    if (present && hashOf(present) !== state.written[name]) {
      const copy = `edited/${hashOf(present)}-${basename(name)}`;
      await write(copy, present);
      rescued.push({ file: name, copy });
    }
    if (typeof content === "string" || content instanceof Uint8Array) state.written[name] = hashOf(content);
    else delete state.written[name];
    staged.set(name, content === null ? null : await prepare(content));
  }

  return {
    state,
    rescued,
    has,
    read,
    write,
    stage,
    async commit() {
      for (const [name, prepared] of staged) await place(name, prepared);
      await write(STATE, JSON.stringify(state));
    },
    close: () => rm(scratch, { recursive: true, force: true }),
  };
}

function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 12);
}
