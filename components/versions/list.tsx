import type { ReactNode } from "react";

export function List({ items }: { items: string[] }): ReactNode {
  return (
    <ul className="list-disc pl-5 wrap-anywhere empty:hidden">
      {[...new Set(items)].map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}
