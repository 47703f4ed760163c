import type { IncomingMessage, ServerResponse } from "node:http";
import type { Keys } from "@/lib/server/keys";
import { digestOf, signedInPerson, startSession } from "./sessions";

const SIGN_IN_PATH = "/sign-in?token=";

const HEADERS = new Map([
  ["Content-Security-Policy", "frame-ancestors 'none'"],
  ["Referrer-Policy", "same-origin"],
  ["X-Content-Type-Options", "nosniff"],
]);

const page = (title: string): string => `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Sign in · Regraft</title>
<body style="color-scheme:dark;background:#0c0c0e;color:#ededef;font:15px/1.6 system-ui;display:grid;place-items:center;min-height:90vh">
<main style="max-width:26rem"><h1 style="font-size:20px">${title}</h1>
<p style="color:#a1a1aa">Open the link that Regraft printed in the terminal where it is running. Each start prints a new one.</p></main>`;

const checksItself = (method: string | undefined, url: string): boolean =>
  /^\/api\/(health$|v1\/)/.test(url) || (method === "POST" && url.startsWith("/api/dograh/"));

export const signInPath = (token: string): string => SIGN_IN_PATH + token;

/** Answers sign-in links and everyone who is signed out. True when the request may go on to the app. */
export async function admit(
  keys: Keys,
  token: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  response.setHeaders(HEADERS);
  response.setHeader("Cache-Control", "no-store");
  const url = request.url ?? "/";
  if (checksItself(request.method, url)) return true;
  const isLink = url.startsWith(SIGN_IN_PATH);
  // Comparing digests keeps the time taken from telling anything about the token.
  if (isLink && digestOf(keys.secret, url) === digestOf(keys.secret, signInPath(token))) {
    response.writeHead(303, { Location: "/", "Set-Cookie": await startSession(keys) }).end();
  } else if (!(await signedInPerson(keys, request.headers.cookie))) {
    response.writeHead(401, { "Content-Type": "text/html; charset=utf-8" });
    response.end(page(isLink ? "This link is out of date" : "Sign in to Regraft"));
  } else if (isLink) {
    response.writeHead(303, { Location: "/" }).end();
  } else {
    response.removeHeader("Cache-Control");
    return true;
  }
  return false;
}
