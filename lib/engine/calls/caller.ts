import type { Call } from "./call";

/** Variables are named as each team likes. These leave out such names as `agent_name` and `pet_name`. */
const NAME =
  /^(?:(?:caller|customer|client|contact|patient|guest|user|lead|member|full|first|given|last|family)_?)*(?:sur)?name$/i;
const NUMBER =
  /^(?:(?:caller|customer|client|contact|patient|guest|user|lead|call_?back)_?)?(?:phone|mobile|cell)(?:_?n(?:umber|o))?$|^(?:caller|call_?back|contact)_?number$/i;

function valuesOf(variables: Record<string, unknown>, names: RegExp): string[] {
  return Object.entries(variables).flatMap(([name, value]) =>
    names.test(name) && (typeof value === "string" || typeof value === "number") ? String(value).trim() || [] : [],
  );
}

/** Who the call was with, as far as its variables say. The line's own number comes first. */
export function callerOf({ context, extracted = {} }: Pick<Call, "context" | "extracted">): {
  names: string[];
  numbers: string[];
} {
  // On a call that the agent placed, the "caller" is the business.
  const { caller_number, called_number, ...others } = context;
  const line = context.direction === "outbound" ? called_number : caller_number;
  const numbers = [{ phone: line }, others, extracted].flatMap((variables) => valuesOf(variables, NUMBER));
  const names = [others, extracted].map((variables) => valuesOf(variables, NAME).join(" ")).filter(Boolean);
  return { names: [...new Set(names)], numbers: [...new Set(numbers)] };
}

/** For a list: one name and one number. */
export function callerLabel(call: Pick<Call, "context" | "extracted">): string {
  const { names, numbers } = callerOf(call);
  return [names[0], numbers[0]].filter(Boolean).join(" · ");
}
