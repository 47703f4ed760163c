/** Loads the page anew, so that nothing of the session stays in the browser's memory. */
export async function signOut(): Promise<void> {
  await fetch("/api/auth/sign-out", { method: "POST" });
  window.location.assign("/sign-in");
}
