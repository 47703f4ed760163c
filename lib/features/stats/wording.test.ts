import { expect, it } from "vitest";
import { percent } from "./wording";

it.each([
  [1, 3, null],
  [27, 33, "82%"],
  [0, 50, "0%"],
  [3, 200, "1.5%"],
  [77, 771, "10%"],
  [1, 5_000, "under 0.1%"],
  [997, 1_000, "99.7%"],
  [4_999, 5_000, "over 99.9%"],
])("shows %i of %i as %s", (part, whole, shown) => {
  expect(percent(part, whole)).toBe(shown);
});
