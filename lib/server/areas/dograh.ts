import { z } from "zod";
import type { Chore } from "@/lib/jobs/chores";
import { connectAgent } from "@/lib/sync/connect-agent";
import { addConnection, changeConnection, disconnect, replaceKey } from "@/lib/sync/connections";
import { acceptCue, makeCueSecret } from "@/lib/sync/cue";
import { includeTests, polling, startRouteMeasure, syncNow } from "@/lib/sync/start-sync";
import { connectionsView } from "@/lib/sync/views/connections-view";
import { importView } from "@/lib/sync/views/import-view";
import { offerView } from "@/lib/sync/views/offer-view";
import { replayModelView } from "@/lib/sync/views/replay-model-view";
import { id, view } from "./area";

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
};

export const chores: Chore[] = [polling];
