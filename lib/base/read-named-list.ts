import type { z } from "zod";
import { InputError } from "./input-error";
import { describeIssue, isRecord, parseJson } from "./parse-json";
import type { SourceFile } from "./source-file";
import { textOf } from "./source-file";
import { counted } from "./wording";
/** A JSON list of things with names of their own. Each complaint says which one, and what is wrong with it. */
export function readNamedList<Item extends { name: string }>(
  file: SourceFile,
  noun: string,
  schema: z.ZodType<Item>,
  most: number,
): Item[] {
  const list = parseJson(textOf(file), file.name);
  if (!Array.isArray(list))
    throw new InputError(file.name, null, `it is not a list of ${noun}s. Put [ and ] around them.`);
  if (list.length > most)
    throw new InputError(file.name, null, `it holds more than the limit of ${counted(most, noun)}.`);
  const names = new Set<string>();
  return list.map((item: unknown, index) => {
    const place = placeInList(noun, index, isRecord(item) ? item.name : undefined);
    const { data, error } = schema.safeParse(item);
    if (error)
      throw new InputError(
        file.name,
        place,
        `${error.issues
          .slice(0, 3)
          .map((issue) => describeIssue(issue))
          .join("; ")}.`,
      );
    if (names.has(data.name.toLowerCase()))
      throw new InputError(file.name, place, `an earlier ${noun} has the same name.`);
    names.add(data.name.toLowerCase());
    return data;
  });
}

export function placeInList(noun: string, index: number, name: unknown): string {
  return `${noun} ${index + 1}${typeof name === "string" && name ? ` ("${name.slice(0, 80)}")` : ""}`;
}
