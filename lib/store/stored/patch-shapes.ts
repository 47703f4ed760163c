import { z } from "zod";
import type { Place, Rule } from "@/lib/engine/memory/rules/rule";
import { PLACES } from "@/lib/engine/memory/rules/rule";
import type { Candidate } from "@/lib/engine/propose/candidate";
import { OPERATORS } from "@/lib/engine/workflow/patch";
import { exactly } from "./exactly";

const [text, texts] = [z.string(), z.array(z.string())];

const rewrite = z.object({ node: text, before: text, after: text, field: z.literal("extraction_prompt").optional() });

const addition = z.object({ node: text, text, replaces: text.optional() });

const route = z.object({
  node: text,
  edge: text,
  condition: text,
  was: text.optional(),
  adds: z.object({ target: text, label: text }).optional(),
});

const patch = z.discriminatedUnion("operator", [
  addition.extend({ operator: z.literal("append_constraint"), elsewhere: z.array(addition).optional() }),
  addition.extend({ operator: z.literal("add_tool_requirement"), documents: texts, tools: texts, awaitsUpload: texts }),
  rewrite.extend({ operator: z.literal("rewrite_instruction"), elsewhere: z.array(rewrite).optional() }),
  route.extend({ operator: z.literal("change_transition"), elsewhere: z.array(route).optional() }),
]);

export const candidate = exactly<Candidate>()(
  z.object({
    patch,
    rationale: text,
    writtenBy: z.enum(["rules", "model"]),
    editedBy: text.optional(),
    fromMemory: z.boolean(),
    origin: z.object({ ruleId: text, agentId: text, agentName: text, repairId: text, sharedTraits: texts }).optional(),
  }),
);

export const rememberedRule = exactly<Rule>()(
  z.object({ operator: z.enum(OPERATORS), place: z.enum(Object.keys(PLACES) as Place[]), wording: text.nullable() }),
);
