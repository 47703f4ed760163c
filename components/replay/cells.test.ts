import { expect, it } from "vitest";
import { matrixRows } from "./cells";

it.each([
  ["probe", { passes: 0, tries: 3 }, "fixed"],
  ["probe", { passes: 3, tries: 3 }, "still_passes"],
  ["probe", undefined, "still_passes"],
  ["passing", { passes: 0, tries: 1 }, "still_passes"],
])("shows a %s case that the patch gets right, with live at %o, as %s", (kind, live, status) => {
  const candidate = {
    tallies: {},
    decision: { cells: [{ caseId: "a", status: "still_passes", passes: 4, tries: 4 }] },
  };
  const [row] = matrixRows({ cases: [{ id: "a", kind }], candidates: [candidate], liveTallies: { a: live } });
  expect(row.cells[0].cell.status).toBe(status);
});
