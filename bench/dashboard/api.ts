import { ensureOwner, OWNER_ID } from "@/lib/features/accounts/owner";
import { createToken } from "@/lib/features/accounts/tokens";
import type { Keys } from "@/lib/store/database";

/** Posts when it is given a body, and refuses any answer but success. */
export type Api = <Answer>(path: string, body?: object) => Promise<Answer>;

export async function adminToken(keys: Keys): Promise<string> {
  await ensureOwner(keys.db);
  const owner = { id: OWNER_ID, name: "Owner", role: "owner", client: null } as const;
  return createToken(keys, { name: "Benchmark", role: "admin", client: null }, owner);
}

export function apiAt(origin: string, token: string): Api {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return async (path, body) => {
    const response = await fetch(`${origin}/api/v1${path}`, {
      headers,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  };
}
