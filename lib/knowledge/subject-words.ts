import { contentWords } from "./words";

/** Words that say what kind of value follows, or fill a sentence, and so name no subject. */
const GENERIC = new Set(
  contentWords(
    `price pricing cost charge fee rate amount total usd eur gbp dollar buck euro cent pound percent time date duration
    phone telephone tel number address contact call reach located minute min hour hr pm take run come start include
    value result data job work done offer pay paid set depend range between available estimate quote`,
  ),
);

/** The words of the text that can tell one subject from another. */
export function subjectWords(text: string): string[] {
  return contentWords(text).filter((word) => !GENERIC.has(word));
}
