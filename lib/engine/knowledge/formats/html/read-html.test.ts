import { expect, it } from "vitest";
import { factsIn, textFile } from "@/test/fixtures/documents";

it.each([
  ["a definition list", "<dl><dt>Wash<dd>$9</dl>", ["Wash |  | 9"]],
  ["raised cents and footnotes", "<p>Wash: $9<sup>50</sup><p>Wax: $19<sup>1</sup>", ["Wash |  | 9.5", "Wax |  | 19"]],
  ["the price after a sale", "<p>Wash: <del>$12</del> $9", ["Wash |  | 9"]],
  [
    "a list inside a list",
    "<ul><li>Wash<ul><li>Car: $9<li>Van: $12</ul><li>Wax (our cost $4): $19<ul><li>Members: $15</ul><li>Dry: $3</ul>",
    ["Wash, Car |  | 9", "Wash, Van |  | 12", "Wax |  | 19", "Wax, Members |  | 15", "Dry |  | 3"],
  ],
  [
    "a table of boxes",
    "<div><div><div>Service</div><div>Car</div></div><div><div>Wash</div><div>$9</div></div></div>",
    ["Wash | Car | 9"],
  ],
  [
    "a table inside a layout table",
    "<table><tr><td><table><tr><th>Service<th>Car<tr><td>Wash<td>$9</table></table>",
    ["Wash | Car | 9"],
  ],
  [
    "spanning cells",
    "<table><tr><th rowspan=2>Service<th colspan=2>Member<tr><th>Car<th>Van<tr><td>Wash<td rowspan=2>$9<td>$12<tr><td>Wax<td>$20</table>",
    ["Wash | Member Car | 9", "Wash | Member Van | 12", "Wax | Member Car | 9", "Wax | Member Van | 20"],
  ],
  [
    "only what a visitor sees",
    '<style>.old { display: none } @media print { .now { display: none } }</style><script>"A: $1"</script><!-- B: $2 --><p hidden>C: $3<p style="display:none">D: $4<p class=old>E: $5<p class=now>Wash: $9',
    ["Wash |  | 9"],
  ],
])("reads %s", async (_, html, facts) => {
  expect(await factsIn(textFile("prices.html", html))).toEqual(facts);
});
