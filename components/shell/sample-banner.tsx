"use client";

import { type ReactNode, useState } from "react";
import { removeExamplesAction } from "@/app/actions/examples";
import { Notice } from "@/components/ui/notice";
import { useCan } from "./person";
import { SampleDialog } from "./sample-dialog";

export const SAMPLE_FIGURES = "These figures are of made-up businesses. They are never counted with your own agents.";

type Props = {
  /** The model that the agent's calls were recorded on, when the page is about one agent. */
  recordedWith?: string;
  children?: ReactNode;
};

export function SampleBanner({ recordedWith, children = "This page includes made-up businesses." }: Props): ReactNode {
  const [asking, setAsking] = useState(false);
  const remove = useCan("administer", "everything") && (
    <button type="button" className="link -my-1 py-1 text-ink" onClick={() => setAsking(true)}>
      Remove sample data
    </button>
  );
  return (
    <>
      <Notice action={remove}>
        <b className="font-medium">Sample data.</b>{" "}
        {recordedWith
          ? `A made-up business, whose calls stand in for real ones. The language model ${recordedWith} gave its answers.`
          : children}
      </Notice>
      {asking && (
        <SampleDialog
          title="Remove the sample data"
          verb="Remove"
          act={removeExamplesAction}
          onClose={() => setAsking(false)}
        >
          The sample agents go, with their calls, their repairs and what memory learned from them. Your own agents stay
          as they are. You can load the sample data again under Settings.
        </SampleDialog>
      )}
    </>
  );
}
