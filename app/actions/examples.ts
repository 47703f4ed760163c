"use server";

import { z } from "zod";
import { type ActionResult, action } from "@/lib/server/request";

export async function addExamplesAction(): Promise<ActionResult<void>> {
  return action("administer", z.null(), null, ({ db, secret, person, addExamples }) =>
    addExamples({ db, secret }, person.name),
  );
}

export async function removeExamplesAction(): Promise<ActionResult<void>> {
  return action("administer", z.null(), null, ({ db, person, removeExamples }) => removeExamples(db, person.name));
}
