import type { DismissReason } from "@/lib/store/generated/enums";

/** What `/inbox?show=` can ask for, and its name on the screen. The first is the default. */
export const INBOX_FILTERS = {
  open: "Open",
  needs_review: "Needs review",
  regressed: "Regressed",
  undone: "Fix undone",
  new: "New",
  repairing: "Repairing",
  approved: "Ready to promote",
  rolled_back: "Rolled back",
  returned: "Rolled back, and live again",
  outdated: "Out of date",
  no_fix: "No fix found",
  inconclusive: "Repair undecided",
  fix_source: "Fix the source",
  resolved: "Resolved",
  dismissed: "Dismissed",
  all: "All",
};

export type InboxFilter = keyof typeof INBOX_FILTERS;

export const DISMISS_REASONS: Record<DismissReason, string> = {
  answer_right: "The answer was right",
  source_outdated: "The source is out of date",
  not_important: "It is not important",
};
