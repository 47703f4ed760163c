import { jsonOrUndefined } from "@/lib/base/json-or-undefined";

const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[,:]|\s+/g;
const PYTHON_TOKEN = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*|True|False|None|[[\]{},: ]/gy;
const PYTHON_ESCAPE = /\\(x[\da-f]{2}|u[\da-f]{4}|U00(?:0[\da-f]|10)[\da-f]{4}|.)/g;
const PYTHON_WORDS: Record<string, string> = { True: "true", False: "false", None: "null" };
const CONTROL_ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** Valid JSON, spaced as Python writes it. Working on the text keeps `42.0` and the order of numeric keys. */
export function respaceJson(json: string): string {
  return json.replace(JSON_TOKEN, (token) => {
    if (token.startsWith('"')) return JSON.stringify(JSON.parse(token));
    return token.trim() && `${token} `;
  });
}

export function pythonJson(value: unknown): string {
  return respaceJson(JSON.stringify(value ?? null));
}

/** The JSON that the model saw, from a result that a run's log holds in Python's text form. */
export function loggedResultAsJson(logged: string): string {
  const tokens = /^[[{]/.test(logged) ? (logged.match(PYTHON_TOKEN) ?? []) : [];
  // Python only uses double quotes around an apostrophe, so other double quotes mark a string that holds JSON.
  const isPython = tokens.join("") === logged && tokens.every((token) => token[0] !== '"' || token.includes("'"));
  const json = isPython ? tokens.map(jsonToken).join("") : "";
  return jsonOrUndefined(json) === undefined ? JSON.stringify(logged) : json;
}

function jsonToken(token: string): string {
  if (!/^['"]/.test(token)) return PYTHON_WORDS[token] ?? token;
  const text = token.slice(1, -1).replace(PYTHON_ESCAPE, (_, code: string) => {
    return code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (CONTROL_ESCAPES[code] ?? code);
  });
  return JSON.stringify(text);
}
