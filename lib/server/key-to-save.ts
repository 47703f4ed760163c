import { seal } from "@/lib/auth/secret";
import { Refusal } from "./refusal";

/** A null `entered` keeps the saved key, and empty text removes it. A saved key never follows to another address. */
export function keyToSave(
  secret: Buffer,
  entered: string | null,
  saved: { sealed: string | null; hasMoved?: boolean; name?: string },
): string | null {
  const { sealed, hasMoved, name = "key" } = saved;
  if (entered !== null) return entered ? seal(secret, entered) : null;
  if (sealed && hasMoved)
    throw new Refusal(`The saved ${name} belongs to the old address. Enter a key for the new one, or remove it.`);
  return sealed;
}
