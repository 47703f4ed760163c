import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

const LINE_HEIGHT = 20;

/** `around` is what has to show: the text's end, or the marked words. Without it, the start shows. */
type Props = { lines: number; around?: "end" | { mark: string | undefined }; children: ReactNode };

function offsetOf(box: HTMLElement, mark: string | undefined, lines: number): number {
  const marks = [...box.querySelectorAll("mark")];
  const wrong = marks.find(({ textContent }) => mark?.startsWith(textContent ?? "")) ?? marks[0];
  if (!wrong) return 0;
  const linesBefore = wrong.getClientRects().length < lines ? 1 : 0;
  return (Math.round(wrong.offsetTop / LINE_HEIGHT) - linesBefore) * LINE_HEIGHT;
}

/** A few lines of a long text, so that what follows it stays on the screen. All of it is in the page. */
export function Excerpt({ lines, around, children }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [isLong, setIsLong] = useState(false);
  const [isWhole, setIsWhole] = useState(false);
  const [toEnd, mark] = around === "end" ? [true] : [false, around?.mark];

  useLayoutEffect(() => {
    const text = box.current;
    if (!text?.firstElementChild) return;
    const observer = new ResizeObserver(() => {
      // The button takes a line itself, so one line more is simply shown.
      setIsLong(Math.round(text.scrollHeight / LINE_HEIGHT) > lines + 1);
      text.scrollTop = toEnd ? text.scrollHeight : offsetOf(text, mark, lines);
    });
    for (const element of [text, text.firstElementChild]) observer.observe(element);
    return () => observer.disconnect();
  }, [lines, toEnd, mark]);

  return (
    <>
      <div
        ref={box}
        className="relative overflow-hidden leading-5"
        style={{ maxHeight: isWhole ? undefined : (isLong ? lines : lines + 1) * LINE_HEIGHT }}
      >
        <div>{children}</div>
      </div>
      {isLong && (
        <button
          type="button"
          aria-expanded={isWhole}
          className="link -mb-1 block text-xs leading-6 text-muted hover:text-ink"
          onClick={() => setIsWhole(!isWhole)}
        >
          {isWhole ? "Show less" : "… Show all of it"}
        </button>
      )}
    </>
  );
}
