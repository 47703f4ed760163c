"use server";

import type { z } from "zod";
import {
  accessChangeSchema,
  groupingSchema,
  invitationSchema,
  newTokenSchema,
  personSchema,
  revocationSchema,
} from "@/lib/features/accounts/schemas";
import { type ActionResult, action } from "@/lib/server/request";

export async function inviteAction(input: z.input<typeof invitationSchema>): Promise<ActionResult<string>> {
  return action("invite", invitationSchema, input, (context, invitation) =>
    context.invite(context, invitation, context.person.name),
  );
}

export async function renewLinkAction(userId: string): Promise<ActionResult<string>> {
  return action("invite", personSchema, { userId }, (context) =>
    context.renewLink(context, userId, context.person.name),
  );
}

export async function changeAccessAction(input: z.input<typeof accessChangeSchema>): Promise<ActionResult<void>> {
  return action("invite", accessChangeSchema, input, ({ db, person, changeAccess }, change) =>
    changeAccess(db, change, person.name),
  );
}

export async function removePersonAction(userId: string): Promise<ActionResult<void>> {
  return action("invite", personSchema, { userId }, ({ db, person, removePerson }) =>
    removePerson(db, userId, person.name),
  );
}

export async function groupAgentAction(input: z.input<typeof groupingSchema>): Promise<ActionResult<void>> {
  return action("invite", groupingSchema, input, ({ db, person, groupAgent }, grouping) =>
    groupAgent(db, grouping, person.name),
  );
}

export async function createTokenAction(input: z.input<typeof newTokenSchema>): Promise<ActionResult<string>> {
  return action({ need: "view", lists: true }, newTokenSchema, input, (context, token) =>
    context.createToken(context, token, context.person),
  );
}

export async function revokeTokenAction(tokenId: string): Promise<ActionResult<void>> {
  return action({ need: "view", lists: true }, revocationSchema, { tokenId }, ({ db, person, revokeToken }) =>
    revokeToken(db, tokenId, person),
  );
}
