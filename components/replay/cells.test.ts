import { expect, it } from "vitest";
import { matrixRows, needsALook, originOf } from "./cells";

it.each([
  ["probe", 4, { passes: 0, tries: 3 }, "fixed"],
  ["probe", 2, { passes: 0, tries: 3 }, "already_failing"],
  ["probe", 5, { passes: 3, tries: 3 }, "passes"],
  ["probe", 5, undefined, "passes"],
  ["passing", 5, { passes: 0, tries: 1 }, "still_passes"],
])("shows a %s case with %i of 5 right, and live at %o, as %s", (kind, passes, live, status) => {
  const candidate = { tallies: {}, decision: { cells: [{ caseId: "a", status: "still_passes", passes, tries: 5 }] } };
  const [row] = matrixRows({ cases: [{ id: "a", kind }], candidates: [candidate], liveTallies: { a: live } });
  expect(row.cells[0].cell.status).toBe(status);
});

it.each([
  [{ passes: 0, tries: 5 }, "fixed"],
  [{ passes: 5, tries: 5 }, "passes"],
  [undefined, "passes"],
])("shows a wrong answer that a patch gets right, with live at %o, as %s", (live, status) => {
  const candidate = { tallies: {}, decision: { cells: [{ caseId: "a", status: "fixed", passes: 8, tries: 8 }] } };
  const [row] = matrixRows({
    cases: [{ id: "a", kind: "failing" }],
    candidates: [candidate],
    liveTallies: { a: live },
  });
  expect(row.cells[0].cell.status).toBe(status);
});

it("says how many turns a row stands for", () => {
  const cells = [{ caseId: "a", status: "still_passes", passes: 8, tries: 8, alike: 4 }];
  const cases = [{ id: "a", kind: "passing", callId: "106", turn: 2 }];
  const [row] = matrixRows({ cases, candidates: [{ tallies: {}, decision: { cells } }], liveTallies: {} });
  expect(originOf(row)).toBe("Call 106, turn 3, and 4 turns just like it");
});

it("lifts a turn that a survivor missed above those that it passed, and keeps it unfolded", () => {
  const cells = [
    { caseId: "clean", status: "still_passes", passes: 4, tries: 4 },
    { caseId: "missed", status: "already_failing", passes: 0, tries: 4 },
  ];
  const cases = cells.map(({ caseId }) => ({ id: caseId, kind: "probe" }));
  const rows = matrixRows({ cases, candidates: [{ tallies: {}, decision: { cells } }], liveTallies: {} });
  expect(rows.map((row) => [row.id, needsALook(row)])).toEqual([
    ["missed", true],
    ["clean", false],
  ]);
});
