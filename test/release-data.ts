import { join } from "node:path";
import { PACKAGE_ROOT } from "@/lib/server/package-root";

/** A folder for each release, with a small database that it wrote. Every later release must open them all. */
export const RELEASE_DATA = join(PACKAGE_ROOT, "test/release-data");

export const RELEASE_SECRET = "the key that seals the secrets of every release's data";
export const RELEASE_API_KEY = "sk-of-the-release-data";
