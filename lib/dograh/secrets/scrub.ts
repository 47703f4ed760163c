export const REDACTED = "[redacted]";

/** A shorter text may be an ordinary word or number, and replacing it would rewrite what was said. */
const SHORTEST_SECRET = 8;

const SECRET_NAME =
  "(?:token|secret|password|passwd|passphrase|passcode|authorization|cookie|credential|signature|jwt|bearer|(?:api|access|private|secret|signing|license|auth)[_-]?key)s?";
const NAMES_A_SECRET = new RegExp(
  `(?:${SECRET_NAME}|(?:^|[_-])(?:auth|pwd|pin)|webhook|(?:webhook|callback)[_-]?ur[il]|^agent_(?:identifier|uuid))$`,
  "i",
);

const PATTERNS: [RegExp, string][] = [
  [new RegExp(`(${SECRET_NAME}['"]: ?['"])[^'"\\\\]{${SHORTEST_SECRET},}(?=['"])`, "gi"), `$1${REDACTED}`],
  [new RegExp(`(${SECRET_NAME}(['"]): ?)\\d{${SHORTEST_SECRET},}(?=[,}\\s])`, "gi"), `$1$2${REDACTED}$2`],
  [new RegExp(`([?&][\\w-]{0,40}(?:${SECRET_NAME}|key|sig|auth)=)[^&\\s'"\\\\]+`, "gi"), `$1${REDACTED}`],
  [/(:\/\/)[^\s/@'"]+@/g, `$1${REDACTED}@`],
  [/(\/public\/download\/workflow\/|hooks\.slack\.com\/)[^\s'"\\]+/g, `$1${REDACTED}`],
  [/\b(Bearer )(?=[\w.~+/=-]*\d)[\w.~+/=-]{8,}/g, `$1${REDACTED}`],
  [/(?<![\w-])(?:(?:dgr_|sk-|sk_live_|ghp_|xox[abp]-)[\w-]{16,}|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*)/g, REDACTED],
];

export function namesASecret(name: string): boolean {
  return NAMES_A_SECRET.test(name);
}

/** Takes the given secrets out of a text, and whatever has the form of one. Quotes stay, so a logged result still parses. */
export function createScrubber(secrets: string[]): (text: string) => string {
  const known = [...new Set(secrets)].filter(({ length }) => length >= SHORTEST_SECRET);
  known.sort((a, b) => b.length - a.length);
  return (text) => {
    const rest = known.reduce((left, secret) => left.replaceAll(secret, REDACTED), text);
    return PATTERNS.reduce((left, [pattern, replacement]) => left.replace(pattern, replacement), rest);
  };
}
