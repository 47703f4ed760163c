import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loggedResultAsJson, pythonJson, respaceJson } from "./python-json";
import { renderTemplate } from "./template";

describe("template variables", () => {
  const context = {
    name: "Léa",
    zero: 0,
    off: false,
    empty: "",
    list: ["é", 1],
    deep: { a: { b: "$&" } },
    loop: "{{name}}",
  };

  it.each([
    ["{{ name }} {{initial_context.name}} {{deep.a.b}}", "Léa Léa $&"],
    ["[{{missing}}{{list.0}}{{constructor}}]", "[]"],
    ["{{zero | x}} {{off | x}} {{empty | x}}", "0 False x"],
    ["{{at | 10:30}} {{at | fallback:10:30}} {{first_name | fallback}}", "10 10:30 First_Name"],
    ["{{list}}", '["\\u00e9", 1]'],
    ["{{loop}} {{two words}} a\\nb", "{{name}} {{two words}} a\nb"],
    ["{{current_time}} {{current_weekday}}", "2026-07-01 23:30:00 UTC Wednesday"],
    ["{{current_weekday}} {{current_time_Asia/Tokyo}}", "Thursday 2026-07-02 08:30:00 JST"],
  ])("%s", (template, expected) => {
    expect(renderTemplate(template, context, new Date("2026-07-01T23:30:00Z"))).toBe(expected);
  });
});

describe("results in Python's text form", () => {
  it.each([
    [
      `{'ok': True, 'note': "it's late", 'n': None, 'x': 42.0}`,
      `{"ok": true, "note": "it's late", "n": null, "x": 42.0}`,
    ],
    [String.raw`['a\nb', '\x07\u20ac', 'True, None', 'a\\']`, String.raw`["a\nb", "\u0007€", "True, None", "a\\"]`],
    ["Sold out", '"Sold out"'],
    ['{"from": "an MCP server"}', String.raw`"{\"from\": \"an MCP server\"}"`],
    ["{'cut': 'of", `"{'cut': 'of"`],
  ])("%s", (logged, json) => {
    expect(loggedResultAsJson(logged)).toBe(json);
  });

  it("any logged text gives JSON, and respacing never changes what JSON means", () => {
    const pieces = fc.array(fc.constantFrom("{", "}", "[", "]", "'", '"', "\\", "x", "u", ": ", ", ", "1", "None"));
    fc.assert(
      fc.property(pieces, fc.jsonValue(), (logged, value) => {
        expect(() => JSON.parse(loggedResultAsJson(logged.join("")))).not.toThrow();
        expect(respaceJson(JSON.stringify(value, null, 2))).toBe(pythonJson(value));
        expect(JSON.stringify(JSON.parse(pythonJson(value)))).toBe(JSON.stringify(value));
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});
