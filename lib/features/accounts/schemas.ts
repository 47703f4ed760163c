import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";

const { least, most } = LIMITS.passwordLength;

const label = (what: string): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, `Enter ${what}.`)
    .max(80, `Keep ${what} to 80 characters.`)
    .regex(/^\P{Cc}*$/u, `Keep ${what} to one line.`);

const email = z.string().trim().toLowerCase().max(254).pipe(z.email("Enter an e-mail address."));
const profile = z.object({ name: label("a name"), email });
const client = label("the client's name").nullable();
const access = z.object({ role: z.enum(["viewer", "designer", "admin"]), client });

/** Only the owner's `profile` is taken. Everyone else keeps the name under which they were invited. */
const newPassword = z.object({
  password: z
    .string()
    .min(least, `A password needs at least ${least} characters.`)
    .max(most, `A password can have ${most} characters at most.`),
  profile: profile.optional(),
});

export const signInSchema = z.object({ email, password: z.string() });
export const joinSchema = newPassword.extend({ token: z.string() });
export const passwordChangeSchema = newPassword.extend({ current: z.string().max(most).optional() });
export const invitationSchema = access.extend(profile.shape);
export const personSchema = z.object({ userId: z.string() });
export const accessChangeSchema = access.extend(personSchema.shape);
export const groupingSchema = z.object({ agentId: z.string(), client });
export const newTokenSchema = access.extend({ name: label("a name") });
export const revocationSchema = z.object({ tokenId: z.string() });

export type NewPassword = z.infer<typeof newPassword>;
