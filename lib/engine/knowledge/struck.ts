/** Struck-out words, as Markdown writes them or with a stroke on each letter. */
export const STRUCK = /~~[^~]+~~(?: ?~~[^~]+~~)*|(?:.\u0336)+/gu;

/** A reader keeps struck-out words in this form, so that a person can see what was left out. */
export const struck = (text: string): string => text.replaceAll("~", "").replace(/\S(?:.*\S)?/g, "~~$&~~");

export const withoutStruck = (text: string): string =>
  text.search(STRUCK) < 0 ? text : text.replace(STRUCK, "").trim();
