import { useEffect, useState } from "react";

const KEY = "regraft-split-diffs";

/** Whether diffs are shown side by side, which this browser remembers. */
export function useSplit(): [boolean, (split: boolean) => void] {
  const [split, setSplit] = useState(false);
  useEffect(() => setSplit(localStorage.getItem(KEY) === "true"), []);
  return [
    split,
    (next) => {
      localStorage.setItem(KEY, String(next));
      setSplit(next);
    },
  ];
}
