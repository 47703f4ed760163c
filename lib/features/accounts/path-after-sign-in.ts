/** The page that `?next=` names. Whatever it holds, the path stays on this site. */
export function pathAfterSignIn(query: string): string {
  const next = new URLSearchParams(query).get("next") ?? "";
  const { pathname, search } = new URL(`http://regraft${next.startsWith("/") ? next : "/"}`);
  return pathname.replace(/^\/+/, "/") + search;
}
