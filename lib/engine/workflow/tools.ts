import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import { describeIssue, parseJson } from "@/lib/base/parse-json";
import { refuseIfLarger, type SourceFile, textOf } from "@/lib/base/source-file";
import { soundsLikeLookup, toolFunctionName } from "./function-names";
import type { WorkflowNode } from "./schema";

export type ToolParameter = { name: string; type: string; description: string; required: boolean };

/** One function as the model sees it. Addresses and headers, which can hold secrets, are never read. */
export type Tool = {
  /** A node offers the function when it carries all of these ids. A tool from Dograh's list has exactly one. */
  ids: string[];
  /** A `lookup` only reads; an `action` may change something in the world. */
  kind: "lookup" | "action" | "end_call" | "transfer";
  name: string;
  description: string;
  parameters: ToolParameter[];
  /** Spoken when the tool is called, but kept out of the model's history. */
  message: string | null;
  /** An MCP function's name on its server, which a node can filter by. */
  serverName?: string;
};

const text = z.string().nullish();
const parametersSchema = z
  .array(
    z.object({
      name: z.string(),
      type: z.string(),
      description: text.transform((description) => description ?? ""),
      required: z.boolean().default(true),
    }),
  )
  .nullish();

const listedToolSchema = z.object({
  id: z.number().default(0),
  tool_uuid: z.string(),
  name: z.string(),
  description: text,
  category: z.string(),
  status: z.string().default("active"),
  definition: z.object({
    config: z
      .object({
        method: text,
        parameters: parametersSchema,
        customMessage: text,
        message: text,
        messageType: text,
        endCallReason: z.boolean().nullish(),
        endCallReasonDescription: text,
        destination_source: text,
        resolver: z.object({ parameters: parametersSchema }).nullish(),
        discovered_tools: z.array(z.object({ name: z.string(), description: text })).nullish(),
        tools_filter: z.array(z.string()).nullish(),
      })
      .nullish(),
  }),
});

/** Reads the reply of Dograh's tools endpoint. Functions come in database order, as Dograh offers them. */
export function readTools(file: SourceFile): Tool[] {
  refuseIfLarger(file.name, file.bytes.length, LIMITS.workflowBytes);
  const list = parseJson(textOf(file), file.name);
  if (!Array.isArray(list)) throw new InputError(file.name, null, "it is not Dograh's list of tools (a JSON array).");
  return list
    .map((item, index) => {
      const { data, error } = listedToolSchema.safeParse(item);
      if (data) return data;
      throw new InputError(file.name, `tool ${index + 1}`, `${error.issues.map((i) => describeIssue(i)).join("; ")}.`);
    })
    .filter((tool) => tool.status === "active")
    .sort((a, b) => a.id - b.id)
    .flatMap(functionsOf);
}

export function toolsOn(node: WorkflowNode, tools: Tool[]): Tool[] {
  const carried = node.type === "endCall" ? [] : (node.data.tool_uuids ?? []);
  const filters = node.data.mcp_tool_filters as Record<string, string[] | undefined> | null | undefined;
  return tools.filter(({ ids, serverName }) =>
    ids.every((id) => carried.includes(id) && (!serverName || !filters || filters[id]?.includes(serverName))),
  );
}

function functionsOf(listed: z.infer<typeof listedToolSchema>): Tool[] {
  const config = listed.definition.config ?? {};
  const name = toolFunctionName(listed.name);
  const base = {
    ids: [listed.tool_uuid],
    name,
    description: listed.description || `Execute ${listed.name} tool`,
    parameters: [],
    message: (config.messageType === "custom" && config.customMessage) || null,
  };
  switch (listed.category) {
    case "http_api": {
      const kind = config.method === "GET" || soundsLikeLookup(name) ? "lookup" : "action";
      return [{ ...base, kind, parameters: config.parameters ?? [], message: config.customMessage || null }];
    }
    case "end_call": {
      const reason = stringParameter("reason", config.endCallReasonDescription ?? "");
      return [{ ...base, kind: "end_call", parameters: config.endCallReason ? [reason] : [] }];
    }
    case "transfer_call": {
      const parameters = config.destination_source === "dynamic" ? config.resolver?.parameters : null;
      return [{ ...base, kind: "transfer", parameters: parameters ?? [] }];
    }
    case "transfer_agent":
      return [{ ...base, kind: "transfer", message: config.message || null }];
    case "calculator":
      return [{ ...base, ...CALCULATOR }];
    case "mcp":
      return (config.discovered_tools ?? [])
        .filter((found) => !config.tools_filter?.length || config.tools_filter.includes(found.name))
        .map((found) => ({
          ...base,
          kind: soundsLikeLookup(found.name) ? "lookup" : "action",
          name: `mcp__${name}__${found.name}`,
          description: found.description ?? "",
          serverName: found.name,
        }));
    default:
      return [];
  }
}

export function stringParameter(name: string, description: string): ToolParameter {
  return { name, type: "string", description, required: true };
}

const CALCULATOR: Pick<Tool, "kind" | "name" | "description" | "parameters"> = {
  kind: "lookup",
  name: "safe_calculator",
  description: "Perform simple arithmetic calculations",
  parameters: [
    stringParameter(
      "expression",
      "Arithmetic expression to evaluate (supports +, -, *, /, **, %, and parentheses). Example: 2000 + 5000",
    ),
  ],
};
