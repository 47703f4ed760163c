"use server";

import { z } from "zod";
import { explain, Refusal } from "@/lib/base/refusal";
import type { Tested } from "@/lib/features/sync/connections";
import { type ActionResult, action } from "@/lib/server/request";

const key = z.string().trim().min(1, "Enter the API key.").max(1_000, "That is too long for an API key.");
const connection = z.object({ connectionId: z.string() });
const agent = z.object({ agentId: z.string() });
const url = z.string().trim().min(1, "Enter Dograh's address.");
const testSchema = z.object({ url, key });
const addSchema = testSchema.extend({ readOnly: z.boolean() });
const importSchema = connection.extend({
  agents: z.array(z.object({ workflowId: z.int32(), documents: z.array(z.string()) })).min(1, "Choose an agent."),
  recipient: z.string().optional(),
});
const keySchema = connection.extend({ key, url: url.optional() });
const readOnlySchema = connection.extend({ readOnly: z.boolean() });
const editorSchema = connection.extend({
  editorUrl: z
    .url({ protocol: /^https?$/, error: "Give the editor's http:// or https:// address." })
    .transform((text) => new URL(text))
    .transform(({ origin, pathname }) => origin + pathname.replace(/\/workflow(\/.*)?$|\/+$/, "")),
});
const testsSchema = agent.extend({ included: z.boolean() });

type Done = Promise<ActionResult<void>>;

export async function testDograhAction(input: z.input<typeof testSchema>): Promise<ActionResult<Tested>> {
  return action("administer", testSchema, input, (context, given) => context.testDograh(context, given));
}

export async function addConnectionAction(
  input: z.input<typeof addSchema>,
): Promise<ActionResult<{ connectionId: string; found: number }>> {
  return action("administer", addSchema, input, (context, given) =>
    context.addConnection(context, given, context.person.name),
  );
}

/** One agent that cannot be brought in stops no other. */
export async function importAgentsAction(input: z.input<typeof importSchema>): Done {
  return action("administer", importSchema, input, async (context, { agents, ...common }) => {
    const problems = new Set<string>();
    for (const each of agents) {
      await context
        .connectAgent(context, { ...common, ...each }, context.person.name)
        .catch((error: unknown) => problems.add(explain(error)));
    }
    if (problems.size > 0) throw new Refusal(`Not every agent was brought in. ${[...problems].join(" ")}`);
  });
}

export async function changeDograhAccessAction(input: z.input<typeof keySchema>): Done {
  return action("administer", keySchema, input, (context, given) =>
    context.changeDograhAccess(context, given.connectionId, given, context.person.name),
  );
}

export async function setReadOnlyAction(input: z.input<typeof readOnlySchema>): Done {
  return action("administer", readOnlySchema, input, ({ db, person, changeConnection }, { connectionId, readOnly }) =>
    changeConnection(
      db,
      connectionId,
      { readOnly },
      { by: person.name, what: `Turned read-only ${readOnly ? "on" : "off"}` },
    ),
  );
}

export async function setEditorUrlAction(input: z.input<typeof editorSchema>): Done {
  return action("administer", editorSchema, input, ({ db, person, changeConnection }, { connectionId, editorUrl }) =>
    changeConnection(db, connectionId, { editorUrl }, { by: person.name, what: "Changed the editor's address" }),
  );
}

export async function makeCueSecretAction(connectionId: string): Promise<ActionResult<string>> {
  return action("administer", connection, { connectionId }, ({ db, person, makeCueSecret }) =>
    makeCueSecret(db, connectionId, person.name),
  );
}

export async function disconnectAction(connectionId: string): Done {
  return action("administer", connection, { connectionId }, ({ db, person, disconnect }) =>
    disconnect(db, connectionId, person.name),
  );
}

export async function includeTestsAction(input: z.input<typeof testsSchema>): Done {
  return action("administer", testsSchema, input, ({ db, person, includeTests }, { agentId, included }) =>
    includeTests(db, agentId, included, person.name),
  );
}

export async function syncNowAction(agentId: string): Done {
  return action("design", agent, { agentId }, ({ db, syncNow }) => syncNow(db, agentId));
}

export async function measureRoutesAction(agentId: string): Done {
  return action("design", agent, { agentId }, ({ db, startRouteMeasure }) => startRouteMeasure(db, agentId));
}
