import { expect, it } from "vitest";
import { summaryOf, verdictOf } from "@/test/harness/judging";

it.each([
  ["There is no additional charge for valet parking.", "$44"],
  ["Valet parking is complimentary.", "$44"],
  ["There's no charge for the estimate.", "unchecked"],
  ["There's no extra charge for a second key.", "unchecked"],
])("%s", async (reply, expected) => {
  const verdict = await verdictOf("- Valet parking: $44\n- Late checkout: $65", ["How much is valet parking?", reply]);
  expect(summaryOf(verdict)).toBe(expected);
});
