import { hashOf } from "@/lib/store/hash";
import { CHECKS_VERSION } from "@/lib/store/queries/outdated-calls";

const digestOf = (basis: string, sampleRate: number | null): string => hashOf([basis, sampleRate]).slice(0, 8);

/** Equal for calls that were checked alike. `sampleRate` is null when there is no judge model. */
export function standardOf(basis: string, sampleRate: number | null): string {
  return `${CHECKS_VERSION} ${digestOf(basis, sampleRate)}`;
}

/** After the free checks alone. A call that had nothing more is now like a new one; one with an older model's word is not. */
export function standardAfter(earlier: string, freeBasis: string): string {
  const hadNoMore = earlier.endsWith(digestOf(freeBasis, null));
  return hadNoMore ? standardOf(freeBasis, null) : `${CHECKS_VERSION} after ${earlier}`;
}
