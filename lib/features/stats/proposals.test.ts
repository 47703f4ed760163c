import { expect, it } from "vitest";
import { proposalsOf } from "./proposals";

const PASSED = { outcome: "survived" };
const FAILED = { outcome: "rejected", rejectedAt: new Date(), flaw: "passing" };
const OUTAGE = { outcome: "inconclusive" };
const review = (number, judgement) => ({ ...PASSED, reviews: [{ number, judgement, reason: "Wrong tone" }] });
const EDIT = { patchHash: "edited", editOfId: "0", editedBy: "Designer" };

const BLANK = { patchHash: "first", editOfId: null, editedBy: null, outcome: null, rejectedAt: null, reviews: [] };
const fold = (rows) => proposalsOf(rows.map((row, at) => ({ ...BLANK, id: String(at), at, ...row })));

it.each([
  ["a replay under way", [{}], "undecided"],
  ["an outage", [OUTAGE], "inconclusive"],
  ["a rejection by replay, twice", [FAILED, FAILED], "failed"],
  ["a rejection, then an outage", [FAILED, OUTAGE], "failed"],
  ["a rejection that is being run again", [{ ...FAILED, outcome: null }], "failed"],
  ["a rejection, then a pass on a newer version", [FAILED, PASSED], "passed"],
  ["a pass, then a replay under way", [PASSED, {}], "passed"],
  ["an approval, then a rejection by replay", [review(1, "approved"), FAILED], "failed"],
  ["a person's rejection, carried on", [review(1, "rejected"), PASSED], "refused"],
  ["a person's change of mind", [review(1, "rejected"), review(2, "approved")], "approved"],
  ["an edit, carried on", [PASSED, { ...EDIT, ...PASSED }, { patchHash: "edited", ...FAILED }], "failed"],
  ["an edit back to the first words", [PASSED, EDIT, { editOfId: "1", ...PASSED }], "passed"],
])("counts %s as one candidate", (_, rows, fate) => {
  const reason = { failed: "Broke a good turn", refused: "Wrong tone" }[fate] ?? null;
  expect(fold(rows)).toMatchObject([{ fate, reason, at: 0, edited: rows.some((row) => row.editedBy) }]);
});

it("keeps rival patches apart", () => {
  expect(fold([PASSED, { patchHash: "rival", ...FAILED }]).map(({ fate }) => fate)).toEqual(["passed", "failed"]);
});

it.each([
  [review(1, "rejected"), "refused"],
  [FAILED, "failed"],
])("keeps a rejection that an edit answers, case %#", (first, fate) => {
  expect(fold([first, { ...EDIT, ...PASSED }]).map((each) => each.fate)).toEqual([fate, "passed"]);
});
