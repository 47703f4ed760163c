import { useEffect, useState } from "react";

const LEAVING = "Your edit is not saved. Leave this page?";

type Draft = { text: string; dirty: boolean; setText(text: string): void; forget(): void };

/** Unsaved text. Leaving by a link or closing the tab asks first; Back cannot be asked about, so the tab keeps it. */
export function useDraft(id: string, saved: string): Draft {
  const key = `regraft-draft-${id}`;
  const [text, setText] = useState(() => sessionStorage.getItem(key) ?? saved);
  const dirty = text !== saved;

  useEffect(() => {
    if (!dirty) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    function onClick(event: MouseEvent): void {
      const leaves = event.target instanceof Element && event.target.closest("a[href^='/']:not([target])");
      if (leaves && !window.confirm(LEAVING)) event.preventDefault();
    }
    window.addEventListener("beforeunload", (event) => event.preventDefault(), options);
    window.addEventListener("click", onClick, options);
    return () => listening.abort();
  }, [dirty]);

  return {
    text,
    dirty,
    setText(next): void {
      sessionStorage.setItem(key, next);
      setText(next);
    },
    forget: () => sessionStorage.removeItem(key),
  };
}
