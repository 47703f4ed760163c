import { expect, it } from "vitest";
import { lineByRule, rewordedByRule } from "./caller-lines";

it.each([
  ["Hi, how much is a tune-up?", "Hi, What do you charge for a tune-up?"],
  ["What time do you close on weekdays?", "At what time do you close on weekdays?"],
  ["Do you fix tandems?", "I was wondering if you fix tandems."],
  ["Where can I park?", undefined],
  ["Why do you need that?", undefined],
])("puts %j as %j", (line, other) => {
  expect(rewordedByRule(line)[0]).toBe(other);
});

it.each([
  ["The caller smells gas or an alarm sounds.", ["I smell gas."]],
  ["The patient cannot breathe.", ["I cannot breathe."]],
  ["The caller wants to cancel their order.", ["I'd like to cancel my order."]],
  ["All details have been collected.", []],
])("meets the condition %j with %j", (condition, lines) => {
  expect(lineByRule(condition)).toEqual(lines);
});
