import { unseal } from "@/lib/base/secret";
import { timeLimit } from "@/lib/base/signals";
import type { Channel } from "@/lib/store/generated/client";
import { type Message, slackPosting, webhookPosting } from "./formats";

/** `waitMs` is the least wait before another try, and null where none would help. */
type Undelivered = { problem: string; waitMs: number | null };

const TIME_LIMIT_MS = 10_000;
const LONGEST_WAIT_MS = 3_600_000;

/** An error's own message may quote the address, which is a secret. */
function problemOf(error: unknown, host: string): string {
  const { name, message, cause } = error as Error & { cause?: { code?: string } };
  if (name === "Refusal") return "Its saved address cannot be read with this secret key. Remove it and add it again.";
  if (name === "InputError") return message;
  if (name === "TimeoutError") return `${host} did not answer in time.`;
  return `${host} could not be reached${cause?.code ? ` (${cause.code})` : ""}.`;
}

async function refusalOf(response: Response, { kind, host }: Channel): Promise<Undelivered> {
  const { status, headers } = response;
  const said = kind === "slack" && status < 500 ? await response.text() : "";
  const code = /^[a-z_]{1,40}$/.test(said) ? `: ${said.replaceAll("_", " ")}` : "";
  // A receiver of one's own may answer anything while it is being deployed. Slack means its refusals.
  const mayPass = status === 429 || status >= 500 || (kind === "webhook" && status !== 410);
  const asked = Math.min(1000 * (Number(headers.get("retry-after")) || 0), LONGEST_WAIT_MS);
  return { problem: `${host} answered ${status}${code}.`, waitMs: mayPass ? asked : null };
}

/** Answers null once the channel has taken the message. */
export async function postMessage(
  secret: Buffer,
  channel: Channel,
  message: Message,
  signal?: AbortSignal,
): Promise<Undelivered | null> {
  try {
    const { sealedUrl, sealedSigningKey } = channel;
    const { body, headers } = sealedSigningKey
      ? webhookPosting(message, unseal(secret, sealedSigningKey))
      : slackPosting(message);
    const response = await fetch(unseal(secret, sealedUrl), {
      method: "POST",
      body,
      headers: { ...headers, "content-type": "application/json" },
      redirect: "manual",
      signal: timeLimit(TIME_LIMIT_MS, signal),
    });
    const refusal = response.ok ? null : await refusalOf(response, channel);
    if (!response.bodyUsed) await response.body?.cancel();
    return refusal;
  } catch (error) {
    signal?.throwIfAborted();
    return { problem: problemOf(error, channel.host), waitMs: 0 };
  }
}
