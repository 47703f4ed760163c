const TESTED = "1.45";

/** What to say of a Dograh that is newer than the one that Regraft was tested with. A bug-fix release is not. */
export function newerThanTested(version: string | null): string | null {
  const release = /\d+\.\d+/.exec(version ?? "")?.[0];
  if (!release || release.localeCompare(TESTED, "en", { numeric: true }) <= 0) return null;
  return `This is Dograh ${release}, and Regraft was tested with ${TESTED}. It keeps what it does not know, but replay may differ from real calls.`;
}
