import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { isRecord } from "@/lib/base/parse-json";
import type { ChatModel, ChatReply } from "@/lib/engine/models/chat-model";
import { ModelError } from "@/lib/engine/models/errors";
import { newToolCall } from "@/lib/engine/models/reply-parts";
export type Asked = { requests: number; unanswered: number; characters: number };

/**
 * A model that answers through files, so that any model can. A request with no reply yet is written to
 * <name>.request.md, under a name that says nothing of it, and fails. Its reply goes in <name>.reply.json:
 * the text, or {"call", "arguments"} to call a function.
 */
export function modelByFiles(folder: string): ChatModel & { asked: Asked } {
  mkdirSync(folder, { recursive: true });
  const asked = { requests: 0, unanswered: 0, characters: 0 };
  return {
    name: "files",
    concurrency: 1,
    asked,
    async complete({ messages, tools }) {
      const parts = messages.map(
        (each) =>
          `# ${each.role}\n\n${"content" in each ? each.content : JSON.stringify(each.tool_calls[0]?.function)}\n`,
      );
      const request = [
        ...parts,
        ...(tools ? [`# functions\n\n${JSON.stringify(tools.map((tool) => tool.function))}\n`] : []),
      ].join("\n");
      const name = join(folder, createHash("sha256").update(request).digest("hex").slice(0, 10));
      asked.requests++;
      asked.characters += request.length;
      if (existsSync(`${name}.reply.json`)) return replyIn(readFileSync(`${name}.reply.json`, "utf8"));
      asked.unanswered++;
      writeFileSync(`${name}.request.md`, request);
      throw new ModelError("request", "It has no reply yet.");
    },
  };
}

function replyIn(text: string): ChatReply {
  const value = jsonOrUndefined(text);
  if (!isRecord(value) || typeof value.call !== "string") return { text: text.trim(), calls: [] };
  return { text: "", calls: [newToolCall(value.call, JSON.stringify(value.arguments ?? {}))] };
}

/** Ends the run while any request waits for its reply. */
export function exitIfUnanswered({ unanswered }: Asked, folder: string): void {
  if (unanswered === 0) return;
  console.log(`${unanswered} wait for a reply in ${folder}`);
  process.exit(3);
}
