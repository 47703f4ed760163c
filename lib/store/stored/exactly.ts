import type { z } from "zod";

/** Spelt out to the last field, so that an optional one which only one side has makes two types differ. */
type Spelt<T> = unknown extends T
  ? "anything"
  : T extends (infer Item)[]
    ? Spelt<Item>[]
    : T extends object
      ? { [Key in keyof Required<T>]: Spelt<T[Key]> }
      : T;

type Same<One, Other> = [Spelt<One>, Spelt<Other>] extends [Spelt<Other>, Spelt<One>] ? true : false;

type Mismatch = "This type is stored. Change its shape here to match, then run npm run migration.";

/** A type error unless the shape describes the engine's type, no more and no less. */
export function exactly<Type>(): <Shape extends z.ZodType>(
  shape: Same<Type, z.output<Shape>> extends true ? Shape : Mismatch,
) => z.ZodType<Type> {
  return (shape) => shape as z.ZodType<Type>;
}
