import { expect, it } from "vitest";
import { matrixRows } from "./cells";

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
