import { UNREACHABLE } from "@/components/data/use-view";
import type { ActionResult } from "@/lib/server/request";

/** Posts to one of the routes that set the session's cookie, and answers as a server action does. */
export async function postForm(route: "sign-in" | "join" | "password", form: object): Promise<ActionResult<void>> {
  try {
    const response = await fetch(`/api/auth/${route}`, { method: "POST", body: JSON.stringify(form) });
    return response.ok ? { value: undefined } : { error: (await response.json()).error.message };
  } catch {
    return { error: UNREACHABLE };
  }
}
