import { z } from "zod";
import { TOPICS } from "./topics";

const url = z
  .url({ protocol: /^https?$/, error: "Enter the whole address, starting with https://." })
  .max(2_000, "The address is too long.")
  .refine(
    (given) => !URL.canParse(given) || !(new URL(given).username || new URL(given).password),
    "The address cannot hold a user name or password.",
  );

export const newChannelSchema = z.object({
  kind: z.enum(["slack", "webhook"]),
  name: z.string().trim().min(1, "Give the channel a name.").max(80, "A name has at most 80 characters."),
  url: z.string().trim().pipe(url),
});

export const channelIdSchema = z.object({ channelId: z.string() });

export const topicsSchema = channelIdSchema.extend({ muted: z.array(z.enum(TOPICS)).max(TOPICS.length) });
