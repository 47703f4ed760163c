/** What `/inbox?show=` can ask for, and its name on the screen. The first is the default. */
export const INBOX_FILTERS = {
  open: "Open",
  needs_review: "Needs review",
  regressed: "Regressed",
  new: "New",
  repairing: "Repairing",
  approved: "Ready to promote",
  outdated: "Out of date",
  no_fix: "No fix found",
  inconclusive: "Repair undecided",
  fix_source: "Fix the source",
  resolved: "Resolved",
  dismissed: "Dismissed",
  all: "All",
};

export type InboxFilter = keyof typeof INBOX_FILTERS;
