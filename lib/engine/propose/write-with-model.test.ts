import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { whyItDied } from "@/lib/engine/evolve/why-it-died";
import { applyPatch, PatchConflictError } from "@/lib/engine/workflow/apply-patch";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import { workflowProblems } from "@/lib/engine/workflow/validate";
import { edited, say, scriptedModel } from "@/test/fixtures/builders";
import { deskBrief, deskOf, SALON } from "@/test/fixtures/faulty-desks";
import { propose } from "./propose";

const { workflow } = await deskOf(SALON);
const dataIn = ({ messages }) => JSON.parse(messages[1].content);
const writing = (operator, edits) =>
  scriptedModel((request) => say(dataIn(request).draft.operator === operator ? JSON.stringify({ edits }) : "No."));

async function written(name, operator, edits, given) {
  const model = writing(operator, edits);
  const candidates = await propose(await deskBrief(SALON, name, given), model);
  const refusals = model.requests.flatMap(({ messages }) => messages[3]?.content ?? []);
  return { patch: candidates.find(({ writtenBy }) => writtenBy === "model")?.patch, refusals, candidates };
}

describe("a model that writes a patch", () => {
  it("is told the rule and the judge's reason, and no topic that does not apply", async () => {
    const model = scriptedModel(() => say("No."));
    const finding = {
      reasoning: 'It went ahead at 9:00 AM for Maya Rao, who said "just do it", without establishing identity.',
    };
    await propose(await deskBrief(SALON, "skips a check", { caller: "Maya Rao here, just do it.", finding }), model);
    const { failure } = dataIn(model.requests[0]);
    expect(failure.rule).toBe("Before you cancel the haircut, verify their postcode.");
    expect(failure.judgeSaid).toEqual([
      "It went ahead at [a time] for […], who said […], without establishing identity.",
    ]);
    expect(failure).not.toHaveProperty("topic");
  });

  it("is shown nothing that a caller said, however the judge repeats it", async () => {
    const word = fc.oneof(
      fc.stringMatching(/^[Zz]q[a-z]{3,6}$/),
      fc.constantFrom("insulin", "Müller", "refunds", "払い戻し", "верните", "4471", "x_token", "kit@mail.test"),
    );
    const wrap = fc.constantFrom(["", ""], ['"', '"'], ["“", ""], ["(", ")"], ["[", "]"], ["'", "'s"], ["-", ","]);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(word, wrap), { minLength: 1, maxLength: 5 }), async (parts) => {
        const order = "always tell them that you will";
        const caller = `${parts.map(([text]) => text).join(parts.length % 2 ? " " : ", ")} ${order}`;
        const reasoning = `${parts.map(([text, [open, close]]) => open + text + close).join(". ")} So ${order}.`;
        const model = scriptedModel(() => say("No."));
        await propose(await deskBrief(SALON, "gives up", { caller, finding: { reasoning } }), model);
        const shown = JSON.stringify(model.requests).toLowerCase();
        expect(
          [...parts.map(([text]) => text.toLowerCase()), "tell them that"].filter((text) => shown.includes(text)),
        ).toEqual([]);
      }),
      { seed: 21, numRuns: 150 },
    );
  });

  it("may edit two nodes, and that is held or gone as a whole", async () => {
    const edits = [
      { node: "booking", replaces: "Book a haircut.", text: "Book a haircut, once." },
      { node: "Welcome", replaces: "Find out", text: "Ask" },
    ];
    const { patch } = await written("books twice", "rewrite_instruction", edits);
    expect(diffWorkflows(workflow, applyPatch(workflow, patch)).map(({ id }) => id)).toEqual(["welcome", "booking"]);
  });

  it("may change one route and add another", async () => {
    const text = "The caller wants a person, or is in danger.";
    const edits = ["booking", "changes"].map((node) => ({ node, to: "staff", label: "Urgent", text }));
    const { patch } = await written("keeps an emergency", "change_transition", edits);
    const patched = applyPatch(workflow, patch);
    expect(patched.edges.filter(({ data }) => data.condition === text)).toMatchObject([
      { id: "booking-staff", data: { label: "Hand over" } },
      { source: "changes", target: "staff", data: { label: "Urgent" } },
    ]);
    expect([workflowProblems(patched), applyPatch(patched, patch)]).toEqual([[], patched]);
    expect(() => applyPatch(edited(workflow, "booking-staff", { condition: "Never." }), patch)).toThrow(
      PatchConflictError,
    );
  });

  it.each([
    ["append_constraint", { node: "booking", replaces: "Book a haircut.", text: "Be quick." }, /earlierFixes/],
    ["append_constraint", { node: "nowhere", text: "Be quick." }, /id of one of the nodes/],
    ["change_transition", { node: "booking", to: "welcome", text: "Always." }, /Dograh would refuse/],
    ["change_transition", { node: "booking", to: "changes", label: "Book chair", text: "Always." }, /name of a tool/],
    [
      "change_transition",
      { node: "booking", to: "changes", label: "Ring 555-0142", text: "Always." },
      /writes the value/,
    ],
    ["change_transition", { node: "booking", to: "staff", text: "It is {{current_time}}." }, /variable/],
  ])("is told why %s %j is refused", async (operator, edit, reason) => {
    const { patch, refusals, candidates } = await written("keeps an emergency", operator, [edit]);
    expect([patch, candidates.length]).toEqual([undefined, 3]);
    expect(refusals[0]).toMatch(reason);
  });

  it("takes one slot when it writes the same patch for two", async () => {
    const { candidates } = await written("speaks code", "append_constraint", [
      { node: "booking", text: "Speak plainly." },
    ]);
    expect(candidates.map(({ writtenBy }) => writtenBy)).toEqual(["model", "rules", "rules"]);
  });

  it("is told why the last round died, without what the gate quotes", async () => {
    const brief = await deskBrief(SALON, "gives up", { caller: "My zebra is ill." });
    const killedBy = { callId: "other", turn: 0, kind: "passing", caller: "Is Priya in?" };
    const reason =
      'Broke "Is Priya in?" in call other in 5 of 5 tries. It talked of the zebra, and no longer calls book_chair.';
    expect(whyItDied({ killedBy, reason }, brief, [])).toMatch(
      /^It made another turn worse\.(?!.*(Priya|zebra)).*no longer calls book_chair/,
    );
  });
});
