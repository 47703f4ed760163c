import type { DismissReason } from "@/lib/store/generated/enums";

export const DISMISS_REASONS: Record<DismissReason, string> = {
  answer_right: "The answer was right",
  source_outdated: "The source is out of date",
  not_important: "It is not important",
};
