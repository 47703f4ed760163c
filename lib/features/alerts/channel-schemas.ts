import { z } from "zod";
import { TOPICS } from "./topics";

const url = z
  .url({ protocol: /^https?$/, error: "Enter the whole address, starting with https://." })
  .max(2_000, "The address is too long.")
  .refine(
    (given) => !URL.canParse(given) || !(new URL(given).username || new URL(given).password),
    "The address cannot hold a user name or password.",
  );

/** Null means all agents. */
const clients = z.array(z.string()).min(1, "Choose whose agents it hears of.").max(1_000).nullable();

export const newChannelSchema = z.object({
  kind: z.enum(["slack", "webhook"]),
  name: z.string().trim().min(1, "Give the channel a name.").max(80, "A name has at most 80 characters."),
  url: z.string().trim().pipe(url),
  clients: clients.optional(),
});

export const channelIdSchema = z.object({ channelId: z.string() });

export const topicsSchema = channelIdSchema.extend({ muted: z.array(z.enum(TOPICS)).max(TOPICS.length) });

export const clientsSchema = channelIdSchema.extend({ clients });
