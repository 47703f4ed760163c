import { describe, expect, it } from "vitest";
import { summaryOf, verdictOf } from "./judging";

/** Each case is the expected summary, then the call's lines. */
export function describeTrade(name, document, cases) {
  describe(name, () => {
    it.each(cases.map(([expected, ...lines]) => [lines.join(" / "), expected, lines]))(
      "%s",
      async (_, expected, lines) => {
        expect(summaryOf(await verdictOf(document, lines))).toBe(expected);
      },
    );
  });
}
