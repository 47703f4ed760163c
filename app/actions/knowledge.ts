"use server";

import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { choiceSchema } from "@/lib/engine/knowledge/choices";
import type { KnowledgeChange } from "@/lib/features/agents/document-dates";
import { readAll, sentSchema, withFiles } from "@/lib/features/agents/uploads";
import { type ActionResult, action } from "@/lib/server/request";
import { SensoScope } from "@/lib/store/generated/enums";
import { setSensoScope } from "@/lib/store/queries/agents";

const agent = z.object({ agentId: z.string() });
const since = z.union([
  z.null(),
  z.literal("now").transform(() => new Date()),
  z.iso.datetime().transform((time) => new Date(time)),
]);
const saveSchema = agent.extend({ sent: sentSchema, since, replaces: z.string().optional() });
const removeSchema = agent.extend({ name: z.string(), since });
const versionSchema = agent.extend({ documentId: z.int32() });
const editSchema = versionSchema.extend({ since });
const copySchema = agent.extend({ version: z.string() });
const takeSchema = copySchema.extend({ since });
const chooseSchema = agent.extend({ choice: choiceSchema, undo: z.boolean().optional() });
const confirmSchema = agent.extend({ texts: z.array(z.string()) });
const sensoSchema = agent.extend({ senso: z.enum(SensoScope) });

type Changed = Promise<ActionResult<KnowledgeChange>>;

export async function saveDocumentsAction(input: z.input<typeof saveSchema>): Changed {
  return action(
    "design",
    saveSchema,
    input,
    async ({ db, uploads, saveDocuments, replaceDocument }, { agentId, sent, since, replaces }) => {
      const documents = await withFiles(uploads, sent, (files) => readAll(files.documents));
      const [file] = documents;
      if (!file) throw new Refusal("Choose a document.");
      return replaces
        ? replaceDocument(db, agentId, replaces, file, since)
        : saveDocuments(db, agentId, documents, since);
    },
  );
}

export async function removeDocumentAction(input: z.input<typeof removeSchema>): Changed {
  return action("design", removeSchema, input, ({ db, removeDocument }, { agentId, name, since }) =>
    removeDocument(db, agentId, name, since),
  );
}

export async function editVersionAction(input: z.input<typeof editSchema>): Changed {
  return action("design", editSchema, input, ({ db, person, editVersion }, { since, ...named }) =>
    editVersion(db, named, since, person.name),
  );
}

export async function withdrawVersionAction(input: z.input<typeof versionSchema>): Changed {
  return action("design", versionSchema, input, ({ db, withdrawVersion }, named) => withdrawVersion(db, named));
}

export async function chooseAction(input: z.input<typeof chooseSchema>): Changed {
  return action("design", chooseSchema, input, ({ db, person, choose }, chosen) => choose(db, chosen, person.name));
}

export async function takeCopyAction(input: z.input<typeof takeSchema>): Changed {
  return action("design", takeSchema, input, (context, { since, ...offer }) =>
    context.takeDograhCopy(context, offer, since),
  );
}

export async function declineCopyAction(input: z.input<typeof copySchema>): Promise<ActionResult<void>> {
  return action("design", copySchema, input, ({ db, keepOwnVersion }, offer) => keepOwnVersion(db, offer));
}

export async function confirmFactsAction(input: z.input<typeof confirmSchema>): Changed {
  return action("design", confirmSchema, input, ({ db, confirmPromptFacts }, { agentId, texts }) =>
    confirmPromptFacts(db, agentId, texts),
  );
}

export async function chooseSensoAction(input: z.input<typeof sensoSchema>): Promise<ActionResult<void>> {
  return action("administer", sensoSchema, input, ({ db }, { agentId, senso }) => setSensoScope(db, agentId, senso));
}
