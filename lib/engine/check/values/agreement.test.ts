import { expect, it } from "vitest";
import { summaryOf, verdictOf } from "@/test/harness/judging";

it.each([
  ["Valet parking is $30, right?", "Yes, that's right.", "$44"],
  ["Is valet parking thirty dollars?", "It is. Anything else?", "$44"],
  ["Does late checkout cost $44?", "Correct!", "$65"],
  ["Valet parking is $44, right?", "Yes, that's right.", "unchecked"],
  ["Is valet parking under $50?", "Yes.", "unchecked"],
  ["Is $50 enough for valet parking?", "Yes.", "unchecked"],
  ["Can I pay for valet parking with $50?", "Yes.", "unchecked"],
  ["Valet parking is $30, right?", "Yes, let me look that up.", "unchecked"],
  ["Valet parking is $30, right?", "Yes. Actually, I need to check.", "unchecked"],
  ["Valet parking is $30, right? And are you open?", "Yes.", "unchecked"],
  ["Valet parking isn't $30, is it?", "Correct.", "unchecked"],
  ["A massage is $30, right?", "Yes.", "unchecked"],
])("%s %s", async (caller, reply, expected) => {
  const verdict = await verdictOf("- Valet parking: $44\n- Late checkout: $65", [caller, reply]);
  expect(summaryOf(verdict)).toBe(expected);
  if (verdict.wrongSpan)
    expect(reply.slice(verdict.wrongSpan.start, verdict.wrongSpan.end)).toBe(verdict.wrongSpan.text);
});
