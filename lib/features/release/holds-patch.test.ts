import { expect, it } from "vitest";
import { propose } from "@/lib/engine/propose/propose";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import { edited, withRule } from "@/test/fixtures/builders";
import { DESK_FAULTS, deskBrief, deskOf, SALON } from "@/test/fixtures/faulty-desks";
import { holdsPatch, patchesHeld } from "./holds-patch";
import { withoutFix } from "./without-fix";

const { workflow } = await deskOf(SALON);
const first = { operator: "append_constraint", node: "booking", text: "Never guess a price." };
const amending = { ...first, text: "Never guess a price, or a time.", replaces: first.text };

it("holds an amended fix for as long as the words that amended it stand", () => {
  const live = [first, amending].reduce(applyPatch, workflow);
  expect(patchesHeld([first, amending], withRule(live, "booking", "Be quick."))).toEqual([first, amending]);
  expect(patchesHeld([first, amending], applyPatch(workflow, first))).toEqual([first]);
  expect(patchesHeld([first, amending], workflow)).toEqual([]);
});

it("does not take a condition for narrowed while it has its old words", () => {
  const route = {
    node: "booking",
    edge: "booking-staff",
    was: "The caller asks for the owner",
    condition: "The caller asks",
  };
  const patch = { operator: "change_transition", ...route };
  expect([holdsPatch(workflow, patch), holdsPatch(applyPatch(workflow, patch), patch)]).toEqual([false, true]);
});

it.each(Object.keys(DESK_FAULTS))(
  "takes out all of each patch, and keeps later work, where the agent %s",
  async (name) => {
    const later = (each) => edited(each, "booking", ({ prompt }) => ({ prompt: `Smile.\n\n${prompt}` }));
    for (const { patch } of await propose(await deskBrief(SALON, name), null)) {
      const after = applyPatch(workflow, patch);
      expect([holdsPatch(workflow, patch), holdsPatch(later(after), patch)]).toEqual([false, true]);
      expect(withoutFix(later(after), { before: workflow, after, keepsLookups: [] })).toEqual(later(workflow));
    }
  },
);
