import { expect, it } from "vitest";
import { withoutPipes } from "./without-pipes";

it.each([
  ["| Tune-up | $85 |", "Tune-up · $85"],
  ["Tune-up | $85", "Tune-up · $85"],
  ["|Work|Price|\n|:--|--:|\n|A \\| B|$5|", "Work · Price · A | B · $5"],
  ["Press 1|2 for prices.", "Press 1|2 for prices."],
])("shows %j as %j", (text, shown) => {
  expect(withoutPipes(text)).toBe(shown);
});
