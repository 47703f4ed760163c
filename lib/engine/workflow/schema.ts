import { z } from "zod";
import type { KNOWN_TYPES } from "./node-types";

const text = z.string().nullish();
const ids = z.array(z.string()).nullish();
const flag = z.boolean().optional();

/** Only the fields that Regraft reads or that Dograh checks. Every other field passes through untouched. */
export const nodeSchema = z.looseObject({
  id: z.string(),
  // Dograh keeps adding types.
  type: z.string().min(1),
  position: z.looseObject({ x: z.number(), y: z.number() }),
  data: z.looseObject({
    name: z.string(),
    prompt: text,
    add_global_prompt: flag,
    allow_interrupt: flag,
    greeting: text,
    greeting_type: text,
    extraction_enabled: flag,
    extraction_variables: z
      .array(z.looseObject({ name: z.string(), type: z.enum(["string", "number", "boolean"]) }))
      .nullish(),
    tool_uuids: ids,
    document_uuids: ids,
    trigger_path: text,
  }),
});

export const edgeSchema = z.looseObject({
  id: z.string(),
  source: z.string(),
  target: z.string(),
  data: z.looseObject({
    label: z.string().min(1),
    condition: z.string().min(1),
    transition_speech: text,
    transition_speech_type: text,
  }),
});

export const workflowSchema = z.looseObject({ nodes: z.array(nodeSchema), edges: z.array(edgeSchema) });

export type NodeType = (typeof KNOWN_TYPES)[number];
export type WorkflowNode = z.infer<typeof nodeSchema>;
export type WorkflowEdge = z.infer<typeof edgeSchema>;
/** One immutable definition of an agent. Never change one in place: lookups on it are cached. */
export type Workflow = z.infer<typeof workflowSchema>;
