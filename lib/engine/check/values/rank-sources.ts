import type { FactIndex } from "./fact-index";
import type { Case } from "./finding";
import { OWN_CLAUSE } from "./mentions";
import { type Opinion, weigh } from "./weigh";

/** The tool answered about one listed thing, and the reply names another. */
function isAboutAnother(live: Opinion, verified: Opinion, { evidence, claim }: Case): boolean {
  if (verified.binding.namedAt >= live.binding.namedAt || verified.binding.stray) return false;
  const listed = evidence.knowledge.shelves.get(claim.value.kind)?.bySubject;
  const named = new Set(verified.binding.best.flatMap(({ terms }) => terms));
  return live.binding.best.every(
    ({ subject }) => subject.some((term) => listed?.has(term)) && !subject.some((term) => named.has(term)),
  );
}

/** A list may give its prices with no currency, under a heading that does not say what they are. */
function asBareNumber(check: Case, index: FactIndex): Opinion | null {
  const { claim } = check;
  if (claim.value.kind !== "amount" || !index.shelves.has("number")) return null;
  const opinion = weigh({ ...check, claim: { ...claim, value: { ...claim.value, kind: "number" } } }, index);
  if (!opinion) return null;
  const { finding, binding } = opinion;
  const isLive = binding.best[0]?.source === "tool";
  const isNamed = binding.namedAt < Infinity && !binding.stray;
  const speaks = finding.status === "right" ? isNamed || isLive : isNamed && !isLive && !index.shelves.has("amount");
  return speaks ? opinion : null;
}

function nearness(opinion: Opinion | null): number {
  return !opinion || opinion.binding.stray ? Infinity : opinion.binding.namedAt;
}

/** A lower source is heard only on a subject that the higher one does not have. */
function orElse(higher: Opinion | null, askLower: () => Opinion | null): Opinion | null {
  if (nearness(higher) === OWN_CLAUSE || higher?.finding.status === "right") return higher;
  const lower = askLower();
  const fillsAGap = nearness(higher) === Infinity && lower?.finding.status === "right";
  return !higher || fillsAGap || nearness(lower) < nearness(higher) ? lower : higher;
}

/** A live answer about this caller outranks the knowledge, which outranks a lookup, when they speak of one thing. */
export function bestOpinion(check: Case): Opinion | null {
  const { evidence } = check;
  const variable = weigh(check, evidence.context);
  const speaks = variable?.finding.status === "right" || (variable && variable.binding.namedAt < Infinity);
  const answered = weigh(check, evidence.tools) ?? asBareNumber(check, evidence.tools);
  const live = [answered, speaks ? variable : null].filter((opinion) => opinion !== null);
  const known = weigh(check, evidence.knowledge) ?? asBareNumber(check, evidence.knowledge);
  const verified = orElse(known, () => weigh(check, evidence.found));
  const written = orElse(verified, () => weigh(check, evidence.lookups()));

  const [first] = live.sort(
    (a, b) =>
      a.binding.namedAt - b.binding.namedAt ||
      Number(b.finding.status === "right") - Number(a.finding.status === "right"),
  );
  if (!first || !written) return first ?? written;
  if (first.finding.status === "right") return isAboutAnother(first, written, check) ? written : first;
  const isUnnamed = first.binding.namedAt === Infinity || first.binding.stray;
  if (isUnnamed && written.finding.status === "right") return written;
  if (written.binding.namedAt !== first.binding.namedAt)
    return written.binding.namedAt < first.binding.namedAt ? written : first;
  // One clause can name both: "your copay" from the tool, and "the late fee on a copay" from the knowledge.
  const said = check.mentions[first.binding.namedAt]?.terms;
  const shared = ({ binding }: Opinion): string[] => binding.best[0]?.terms.filter((term) => said?.has(term)) ?? [];
  const isSameThing = shared(written).some((term) => shared(first).includes(term));
  return written.finding.status === "right" && !isSameThing ? written : first;
}
