import { z } from "zod";
import { hashOf } from "@/lib/store/hash";
import { SHAPES } from "./stored";

/** In each migration's folder: the fingerprints of the stored objects as that migration leaves them. */
export const FINGERPRINTS_FILE = "objects.json";

export function fingerprints(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(SHAPES).map(([name, shape]) => [name, hashOf(z.toJSONSchema(shape, { io: "input" })).slice(0, 12)]),
  );
}
