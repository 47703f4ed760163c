import { expect, it } from "vitest";
import { knowledgeOf } from "@/test/harness/judging";
import { questionsFrom, spreadOver } from "./questions";

it.each([
  [
    "| Job | Sedan | SUV |\n|---|---|---|\n| Oil change | $49 | $59 |",
    ["How much is the oil change, for sedan?", "How much is the oil change, for SUV?"],
  ],
  ["We are open Monday to Friday, 8 AM to 5 PM.", ["What are your hours Monday to Friday?"]],
  ["Parking is free behind the building at 12 Mill Road.", []],
  ["MEWP hire → hire desk → 2 hours", []],
  ["Front brake pads: $285", ["How much are the front brake pads?"]],
  ["Our address is 72 Hill Avenue.", ["What is your address?"]],
  ["A prescription refill takes 2 business days.", ["How long is the prescription refill?"]],
  ["Saturday: 9 AM to 12 PM", ["What are the hours for Saturday?"]],
])("%j is asked about in plain words", async (document, questions) => {
  expect(questionsFrom((await knowledgeOf(document)).facts).map(({ text }) => text)).toEqual(questions);
});

it("a long list is covered from end to end", () => {
  expect(spreadOver([...Array(10).keys()], 4)).toEqual([0, 3, 5, 8]);
});
