/** `unknown` is for what could not be reached or was not tried: neither a pass nor a fault. */
export type Finding = { check: string; status: "ok" | "fault" | "unknown" | "note"; message: string };

type Outcome = string | Omit<Finding, "check">;

/** An error that says nothing about the setting, since the other end may answer later. */
function mayPass(error: Error & { mayPass?: boolean; fault?: string }): boolean {
  return (
    error.mayPass ??
    (["StorageError", "IndexError"].includes(error.name) || ["outage", "request"].includes(error.fault ?? ""))
  );
}

/** Runs one check. A sentence is a pass, and whatever it throws is its finding. */
export async function tried(check: string, work: () => Outcome | Promise<Outcome>): Promise<Finding> {
  try {
    const outcome = await work();
    return typeof outcome === "string" ? { check, status: "ok", message: outcome } : { check, ...outcome };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return { check, status: mayPass(error) ? "unknown" : "fault", message: error.message };
  }
}
