import type { Fact } from "./knowledge";

/** A fact in words for a person: "Oil change · SUV" is "from $49". */
export function describeFact({ subject, qualifier, bound, bundle, value }: Fact): { about: string; value: string } {
  const terms = bundle ? `${bundle} for ` : bound === "floor" ? "from " : "";
  const details = (qualifier ?? "").split(", ").filter((detail) => detail && detail.toLowerCase() !== terms.trim());
  return { about: [subject, ...details].filter(Boolean).join(" · "), value: terms + value.text };
}
