import { resolve } from "node:path";
import { InputError } from "@/lib/base/input-error";
import { DEFAULT_PORT, noteServedUrl } from "@/lib/base/public-url";
import { OWNER_ID } from "@/lib/features/accounts/owner";
import { LINK_MS, passwordLink } from "@/lib/features/accounts/password-links";
import { findKey } from "@/lib/store/drivers/sealing-key";
import { DEFAULT_DATA } from "../options";
import { print } from "../output/terminal";

/** Reads only the data folder's key, so it works while a server holds the database. */
export function recover({ data = DEFAULT_DATA, port = DEFAULT_PORT }: { data?: string; port?: number }): Promise<void> {
  const key = findKey(data);
  if (!key) {
    throw new InputError(resolve(data), null, "holds no secret.key. Pass the server's data folder with --data.");
  }
  noteServedUrl(`http://127.0.0.1:${port}`);
  const link = passwordLink(key, OWNER_ID, LINK_MS.reset);
  return print(`Open this link within an hour to choose a new password for the owner. It works once.\n\n  ${link}\n`);
}
