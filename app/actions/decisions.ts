"use server";

import type { z } from "zod";
import { editSchema, lockSchema, moreSchema, reviewSchema, unlockSchema } from "@/lib/features/review/decision-schemas";
import type { Edited } from "@/lib/features/review/edit-patch";
import { type ActionResult, action } from "@/lib/server/request";

export async function reviewAction(input: z.input<typeof reviewSchema>): Promise<ActionResult<void>> {
  return action("design", reviewSchema, input, ({ db, person, reviewCandidate }, review) =>
    reviewCandidate(db, review, person.name),
  );
}

export async function editPatchAction(input: z.input<typeof editSchema>): Promise<ActionResult<Edited>> {
  return action("design", editSchema, input, ({ db, person, editPatch }, edit) => editPatch(db, edit, person.name));
}

export async function askForMoreAction(input: z.input<typeof moreSchema>): Promise<ActionResult<string>> {
  return action("design", moreSchema, input, ({ db, askForMore }, more) => askForMore(db, more));
}

export async function lockAction(input: z.input<typeof lockSchema>): Promise<ActionResult<void>> {
  return action("design", lockSchema, input, ({ db, person, lockPassage }, lock) => lockPassage(db, lock, person.name));
}

export async function unlockAction(input: z.input<typeof unlockSchema>): Promise<ActionResult<void>> {
  return action("design", unlockSchema, input, ({ db, person, unlockPassage }, lock) =>
    unlockPassage(db, lock, person.name),
  );
}
