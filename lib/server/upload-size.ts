import { LIMITS } from "@/lib/input/limits";

const megabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20);

/** The browser asks before it sends, and the server asks again. */
export function uploadSizeProblem(files: { size: number }[]): string | null {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (bytes <= LIMITS.uploadBytes) return null;
  return `These files come to ${megabytes(bytes)} MB, and one upload takes ${megabytes(LIMITS.uploadBytes)} MB. Add the calls in several parts.`;
}
