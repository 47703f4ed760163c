import { counted } from "@/lib/base/wording";
import { backUp, type Copied } from "@/lib/store/backup/back-up";
import { restore as restoreFile } from "@/lib/store/backup/restore";
import { keyFile } from "@/lib/store/drivers/sealing-key";
import { DEFAULT_DATA } from "../options";
import { print, printJson } from "../output/terminal";

type Options = { data?: string; json?: boolean };

function report(result: Copied, { json }: Options, words: (rows: string) => string): Promise<void> {
  const rows = Object.values(result.rows).reduce((sum, count) => sum + count, 0);
  return json ? printJson(result) : print(words(counted(rows, "row")));
}

export async function backup(file: string, { data = DEFAULT_DATA, ...options }: Options): Promise<void> {
  const result = await backUp(file, data, process.env.DATABASE_URL);
  const key = process.env.REGRAFT_SECRET ? "REGRAFT_SECRET" : keyFile(data);
  const note = `The saved API keys in it are sealed with ${key}, which it does not hold. Keep that apart from it.`;
  await report(result, options, (rows) => `Wrote ${rows} from ${result.place} to ${file}.\n${note}`);
}

export async function restore(file: string, { data = DEFAULT_DATA, ...options }: Options): Promise<void> {
  const result = await restoreFile(file, data, process.env.DATABASE_URL);
  const note = result.hasKey
    ? "The key that sealed its API keys is in place."
    : `The key that sealed its API keys is not here. Before you start Regraft, put it at ${keyFile(data)} or in ` +
      "REGRAFT_SECRET. Without it, everything else is whole, and you enter the API keys again and make new API tokens.";
  await report(result, options, (rows) => `Restored ${rows} into ${result.place}.\n${note}`);
}
