import { createHmac, randomBytes } from "node:crypto";
import { publicUrl } from "@/lib/base/public-url";
import { titleOfTopic } from "./topics";

export type Message = {
  id: string;
  topic: string;
  agentId: string | null;
  text: string;
  path: string;
  createdAt: Date;
};

type Posting = { body: string; headers: Record<string, string> };

const KEY_PREFIX = "whsec_";
const SLACK_SECTION_LENGTH = 3_000;

function escapedForSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Cut to Slack's limit, never inside an entity or a character. */
function slackText(text: string): string {
  const escaped = escapedForSlack(text);
  if (escaped.length <= SLACK_SECTION_LENGTH) return escaped;
  return `${escaped.slice(0, SLACK_SECTION_LENGTH - 1).replace(/&[a-z]*$|[\ud800-\udbff]$/, "")}…`;
}

/** Names that people chose are sent with formatting off, so that they can neither mention anyone nor pose as a link. */
export function slackPosting({ topic, text, path }: Message): Posting {
  const heading = `*${titleOfTopic(topic)}*  <${escapedForSlack(publicUrl() + path)}|Open in Regraft>`;
  const blocks = [
    { type: "section", text: { type: "mrkdwn", text: heading, verbatim: true } },
    { type: "section", text: { type: "plain_text", text: slackText(text), emoji: false } },
  ];
  return { headers: {}, body: JSON.stringify({ text: slackText(text), mrkdwn: false, unfurl_links: false, blocks }) };
}

export function newSigningKey(): string {
  return KEY_PREFIX + randomBytes(32).toString("base64");
}

/** Signed as the Standard Webhooks specification says, so that its libraries can verify it. */
export function webhookPosting({ id, topic, agentId, text, path, createdAt }: Message, signingKey: string): Posting {
  const body = JSON.stringify({ type: topic, timestamp: createdAt, data: { agentId, text, url: publicUrl() + path } });
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac("sha256", Buffer.from(signingKey.slice(KEY_PREFIX.length), "base64"))
    .update(`${id}.${timestamp}.${body}`)
    .digest("base64");
  return {
    body,
    headers: { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` },
  };
}
