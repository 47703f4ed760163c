import { accessSync, constants, existsSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import { publicUrl } from "@/lib/base/public-url";
import { checkEnvironment, requireBuilt } from "@/lib/server/check-environment";
import { type Finding, tried } from "./finding";

const LEAST_FREE_GB = 0.5;

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

function checkFolder(folder: string): string {
  const existing = nearestExisting(folder);
  accessSync(existing, constants.W_OK);
  const { bavail, bsize } = statfsSync(existing);
  const free = (bavail * bsize) / 2 ** 30;
  if (free < LEAST_FREE_GB) throw new Error(`${folder} has only ${free.toFixed(2)} GB free.`);
  return `${folder} can be written, with ${free.toFixed(0)} GB free.`;
}

async function checkAddress(): Promise<Omit<Finding, "check">> {
  const url = publicUrl();
  const response = await fetch(`${url}/api/health`, { redirect: "manual", signal: AbortSignal.timeout(10_000) }).catch(
    () => null,
  );
  if (!response) return { status: "unknown", message: `Nothing answers at ${url}. Is Regraft running?` };
  return response.ok
    ? { status: "ok", message: `${url} answers.` }
    : { status: "fault", message: `${url}/api/health answered ${response.status}.` };
}

export async function checkMachine(folder: string): Promise<Finding[]> {
  return [
    await tried("dashboard", () => {
      requireBuilt();
      return `It is built, and runs on Node ${process.versions.node}.`;
    }),
    await tried("environment", () => {
      checkEnvironment();
      return "Every variable that is set can be read.";
    }),
    await tried("data folder", () => checkFolder(folder)),
    ...(process.env.REGRAFT_URL ? [await tried("address", checkAddress)] : []),
  ];
}
