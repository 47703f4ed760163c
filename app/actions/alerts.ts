"use server";

import type { z } from "zod";
import { channelIdSchema, clientsSchema, newChannelSchema, topicsSchema } from "@/lib/features/alerts/channel-schemas";
import { type ActionResult, action } from "@/lib/server/request";

export async function addChannelAction(
  input: z.input<typeof newChannelSchema>,
): Promise<ActionResult<{ signingKey: string | null }>> {
  return action("administer", newChannelSchema, input, (context, channel) =>
    context.addChannel(context, channel, context.person.name),
  );
}

export async function muteTopicsAction(input: z.input<typeof topicsSchema>): Promise<ActionResult<void>> {
  return action("administer", topicsSchema, input, ({ db, person, muteTopics }, topics) =>
    muteTopics(db, topics, person.name),
  );
}

export async function chooseClientsAction(input: z.input<typeof clientsSchema>): Promise<ActionResult<void>> {
  return action("administer", clientsSchema, input, ({ db, person, chooseClients }, chosen) =>
    chooseClients(db, chosen, person.name),
  );
}

export async function testChannelAction(input: z.input<typeof channelIdSchema>): Promise<ActionResult<void>> {
  return action("administer", channelIdSchema, input, (context, { channelId }) =>
    context.testChannel(context, channelId),
  );
}

export async function removeChannelAction(input: z.input<typeof channelIdSchema>): Promise<ActionResult<void>> {
  return action("administer", channelIdSchema, input, ({ db, person, removeChannel }, { channelId }) =>
    removeChannel(db, channelId, person.name),
  );
}
