import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { publicUrl } from "@/lib/base/public-url";

const HEADERS = new Map([
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["Permissions-Policy", "camera=(), geolocation=(), microphone=()"],
  ["Referrer-Policy", "same-origin"],
  ["X-Content-Type-Options", "nosniff"],
  ["X-Frame-Options", "DENY"],
]);

/** Inline styles are allowed because the graph, the charts and the menus are placed with them. React's development build needs `eval`. */
const policy = (nonce: string): string =>
  [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");

export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse): void {
  const nonce = randomBytes(16).toString("base64");
  response.setHeaders(HEADERS);
  response.setHeader("Content-Security-Policy", policy(nonce));
  if (publicUrl().startsWith("https:")) response.setHeader("Strict-Transport-Security", "max-age=31536000");
  // Next finds the nonce for its own scripts in the request's policy, and the layout reads x-nonce.
  Object.assign(request.headers, { "content-security-policy": policy(nonce), "x-nonce": nonce });
}
