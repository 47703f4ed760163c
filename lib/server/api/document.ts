import { z } from "zod";
import { LEAST_ROLE } from "@/lib/base/permissions";
import { publicUrl } from "@/lib/base/public-url";
import { ERROR_CODES } from "@/lib/server/http/exchange";
import { version } from "@/package.json";
import { API_ROOT, type Operation } from "./operation";
import { OPERATIONS } from "./operations/all";

const errorSchema = z.object({ error: z.object({ code: z.enum(Object.values(ERROR_CODES)), message: z.string() }) });

function jsonSchema(schema: z.ZodType, io: "input" | "output"): object {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

const content = (schema: z.ZodType, io: "input" | "output"): object => ({
  content: { "application/json": { schema: jsonSchema(schema, io) } },
});

function describe(
  operationId: string,
  { path, summary, guard, params, body, status = 200, result }: Operation,
): object {
  return {
    operationId,
    summary,
    description: `Needs a token whose role is at least ${LEAST_ROLE[guard.need]}.`,
    parameters: Object.entries(params).map(([name, schema]) => {
      const required = path.includes(`{${name}}`);
      return { name, in: required ? "path" : "query", required, schema: jsonSchema(schema as z.ZodType, "input") };
    }),
    ...(body && { requestBody: { required: true, ...content(body, "input") } }),
    responses: {
      [status]: { description: "The result.", ...content(result, "output") },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

export function apiDocument(): object {
  const paths: Record<string, object> = {};
  for (const [name, operation] of Object.entries(OPERATIONS)) {
    paths[operation.path] = { ...paths[operation.path], [operation.method.toLowerCase()]: describe(name, operation) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Regraft", version },
    servers: [{ url: publicUrl() + API_ROOT }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { Error: { description: "What was refused or went wrong.", ...content(errorSchema, "output") } },
    },
  };
}
