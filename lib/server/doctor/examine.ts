import { resolve } from "node:path";
import { recordedIn } from "@/lib/engine/calls/own-model";
import { findKey, fingerprintOf } from "@/lib/store/drivers/sealing-key";
import { inspectStore } from "@/lib/store/inspect-store";
import type { Opened } from "@/lib/store/open-store";
import { newestRealCall } from "@/lib/store/queries/calls";
import { fixStore } from "@/lib/store/queries/fix-store";
import { environmentSettings, modelSettings } from "@/lib/store/settings/job-settings";
import { checkChannels, checkDograh } from "./check-connections";
import { checkMachine } from "./check-machine";
import { checkServices } from "./check-services";
import { type Finding, tried } from "./finding";

async function checkSaved({ db }: Opened, folder: string, sendAlerts: boolean): Promise<Finding[]> {
  const secret = findKey(folder);
  if (!secret || fingerprintOf(secret) !== (await db.keyCheck.findFirst())?.fingerprint) {
    throw new Error(
      "REGRAFT_SECRET or secret.key is missing, or is not the key that this database's secrets are sealed with.",
    );
  }
  const keys = { db, secret };
  const settings = await modelSettings(keys);
  const models = { ...settings.models, ...recordedIn(await newestRealCall(db)) };
  return [
    ...(await checkServices({ ...settings, models }, fixStore(db))),
    ...(await checkDograh(keys)),
    ...(await checkChannels(keys, sendAlerts)),
  ];
}

/** Tests each setting and connection that a server on this data folder would use. The server may be running. */
export async function examine(data: string, sendAlerts: boolean): Promise<Finding[]> {
  const folder = resolve(data);
  const findings = await checkMachine(folder);
  let store = null as Opened | null;
  const database = await tried("database", async () => {
    store = await inspectStore(folder);
    return store
      ? `${store.place} answers, and is up to date.`
      : { status: "note", message: "It is made or migrated at the next start." };
  });
  const rest: Finding[] = [];
  const settings = await tried("settings", async () => {
    rest.push(...(await (store ? checkSaved(store, folder, sendAlerts) : checkServices(environmentSettings(), null))));
    return store ? "The saved ones can be read with the secret key." : "The environment's are used below.";
  });
  await store?.close();
  return [...findings, database, settings, ...rest];
}
