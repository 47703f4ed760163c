import { z } from "zod";
import type { Chore } from "@/lib/features/shared/chore";
import { id, view } from "@/lib/features/shared/view";
import { connectAgent } from "./connect-agent";
import { addConnection, changeConnection, disconnect, replaceKey } from "./connections";
import { connectionsView } from "./connections-view";
import { acceptCue, makeCueSecret } from "./cue";
import { importView, replayModelView } from "./import-view";
import { offerView } from "./offer-view";
import { runRoutes } from "./run-routes";
import { runSync } from "./run-sync";
import { includeTests, polling, startRouteMeasure, syncNow } from "./start-sync";
import { testDraft } from "./test-draft";

const ADMIN = { need: "administer" } as const;

export const views = {
  connections: view(ADMIN, {}, (db) => connectionsView(db)),
  dograhImport: view(ADMIN, { connection: id }, (db, { connection }) => importView(db, connection)),
  /** It asks Dograh, so it is read once for a page and never polled. */
  dograhOffer: view(ADMIN, { connection: id, agents: z.string().default("") }, (_db, { connection, agents }, keys) =>
    offerView(keys, connection, agents.split(",").map(Number)),
  ),
  replayModel: view(ADMIN, {}, (_db, _params, keys) => replayModelView(keys)),
};

export const services = {
  acceptCue,
  addConnection,
  changeConnection,
  connectAgent,
  disconnect,
  includeTests,
  makeCueSecret,
  replaceKey,
  startRouteMeasure,
  syncNow,
  testDraft,
};

export const jobs = { sync: runSync, routes: runRoutes };

export const chores: Chore[] = [polling];
