import { z } from "zod";
import type { Chore } from "@/lib/features/shared/chore";
import { id, view } from "@/lib/features/shared/view";
import { connectAgent } from "./connect-agent";
import {
  addConnection,
  changeConnection,
  changeDograhAccess,
  disconnect,
  noteDograhVersions,
  testDograh,
} from "./connections";
import { connectionsView } from "./connections-view";
import { acceptCue, makeCueSecret } from "./cue";
import { keepOwnVersion, offeredCopies, takeDograhCopy } from "./dograh-copies";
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
  dograhCopies: view({ need: "view" }, { agentId: id }, (db, { agentId }) => offeredCopies(db, agentId)),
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
  changeDograhAccess,
  keepOwnVersion,
  takeDograhCopy,
  testDograh,
  startRouteMeasure,
  syncNow,
  testDraft,
};

export const jobs = { sync: runSync, routes: runRoutes };

export const chores: Chore[] = [polling, { name: "Dograh's version", everyMs: 10 * 60_000, run: noteDograhVersions }];
