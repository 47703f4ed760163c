import { contentWords } from "@/lib/engine/knowledge/words";
import type { Case, Finding } from "./finding";
import type { Opinion } from "./weigh";

/** A slot or an estimate can be free too, so the word is wrong only of a listed thing named just so. */
export function checkFree({ claim }: Case, opinion: Opinion | null): Finding {
  if (opinion?.finding.status === "right") return opinion.finding;
  const words = contentWords(claim.value.text.startsWith("no ") ? claim.trail : claim.lead);
  const isNamed =
    words.length > 0 &&
    opinion?.binding.best.some(
      ({ fact, subject }) =>
        (fact.labelled || subject.length === words.length) && words.every((word) => subject.includes(word)),
    );
  return isNamed && opinion ? opinion.finding : { status: "no_claim" };
}
