import { expect, it } from "vitest";
import { knowledgeOf } from "@/test/harness/judging";
import { questionsFrom, spreadOver } from "./questions";

it.each([
  [
    "| Job | Sedan | SUV |\n|---|---|---|\n| Oil change | $49 | $59 |",
    ["How much is the oil change (sedan)?", "How much is the oil change (SUV)?"],
  ],
  ["Our address is 72 Hill Avenue.", ["What is your address?"]],
  ["A prescription refill takes 2 business days.", ["How long is the prescription refill?"]],
  ["Saturday: 9 AM to 12 PM", ["What are the hours for Saturday?"]],
])("%j is asked about in plain words", async (document, questions) => {
  expect(questionsFrom((await knowledgeOf(document)).facts).map(({ text }) => text)).toEqual(questions);
});

it("a long list is covered from end to end", () => {
  expect(spreadOver([...Array(10).keys()], 4)).toEqual([0, 3, 5, 8]);
});
