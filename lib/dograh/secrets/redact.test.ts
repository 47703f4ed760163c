import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { node } from "@/test/fixtures/builders";
import { withLiveSecrets } from "./live-secrets";
import { redactDefinition, redactRun, secretsOf } from "./redact";

describe("redaction", () => {
  it("hides any webhook's secrets, and gets each back from the live version", () => {
    const secret = fc.string().map((text) => `SECRET${text}`);
    const data = fc.record({
      endpoint_url: secret,
      custom_headers: fc.array(fc.record({ key: fc.constantFrom("A", "B"), value: secret })),
      payload_template: fc.record({ token: secret, list: fc.array(secret), other: fc.jsonValue({ maxDepth: 2 }) }),
    });
    const property = fc.property(data, (fields) => {
      const live = JSON.parse(JSON.stringify({ nodes: [node("hook", "webhook", undefined, fields)], edges: [] }));
      const file = redactDefinition(live);
      expect(JSON.stringify(file)).not.toContain("SECRET");
      expect(withLiveSecrets(file, live)).toEqual({ definition: live, problems: [] });
    });
    fc.assert(property, { seed: 7 });
  });

  it("hides a secret that is a number, wherever a text would be hidden", () => {
    const hook = node("hook", "webhook", undefined, {
      payload_template: { pin: 73914620, nested: [{ account: 55501234 }] },
      custom_headers: [{ key: "X-Tenant", value: 90817263 }],
    });
    const live = { nodes: [hook, node("qa", "qa", undefined, { qa_sample_rate: 100 })], edges: [] };
    const file = redactDefinition(live);
    expect(file.nodes[1].data.qa_sample_rate).toBe(100);
    expect(withLiveSecrets(file, live)).toEqual({ definition: live, problems: [] });

    const result = "{'sent': '73914620 90817263 46820913', 'token': 18273645, 'price': 47}";
    const run = { initial_context: { passcode: 46820913 }, logs: [{ arguments: { pin: 61530472, seats: 2 }, result }] };
    const redacted = redactRun(run, secretsOf([live], []));
    expect(JSON.stringify([file, redacted])).not.toMatch(/\d{8}/);
    expect(redacted.logs[0]).toMatchObject({ arguments: { seats: 2 }, result: expect.stringContaining("'price': 47") });
  });

  it("pairs each item of a payload with its own live value", () => {
    const payload_template = { fields: ["a", "b"].map((key) => ({ key, value: `SECRET-${key}` })) };
    const live = { nodes: [node("hook", "webhook", undefined, { payload_template })], edges: [] };
    expect(withLiveSecrets(redactDefinition(live), live)).toEqual({ definition: live, problems: [] });
  });

  it("leaves what was said, even where a header or a trigger holds the same word", () => {
    const headers = { "X-Clinic": "Riverside", "X-Version": "2026-03-01" };
    const trigger = node("trigger", "trigger", undefined, { trigger_path: "appointments" });
    const secrets = secretsOf([{ nodes: [trigger], edges: [] }], [{ definition: { config: { headers } } }]);
    const run = {
      initial_context: { callback: "tomorrow morning", booking_url: "https://clinic.example/book?day=4" },
      logs: { text: "Riverside has appointments on 2026-03-01.", result: "{'token': 'A12', 'price': 47}" },
    };
    expect(redactRun(run, secrets)).toEqual(run);
  });
});
