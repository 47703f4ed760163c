"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

/** `recordedWith` is the model that the agent's calls were recorded on, when the page is about one agent. */
export function SampleBanner({ recordedWith }: { recordedWith?: string }): ReactNode {
  return (
    <Notice>
      <b className="font-medium">Sample data.</b>{" "}
      {recordedWith
        ? `A made-up business, recorded by running ${recordedWith}. A repair that you start runs live.`
        : "This page includes made-up businesses."}
    </Notice>
  );
}
