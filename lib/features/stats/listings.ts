import { maskContacts } from "@/lib/base/privacy/mask";
import { OPERATOR_TITLES, type Operator } from "@/lib/engine/workflow/patch";
import { patchPage } from "@/lib/features/repair/repair-links";
import type { Queries } from "@/lib/store/database";
import { callListing } from "./call-rows";
import { narrow } from "./candidate-figures";
import { fixesIn, waitingIn } from "./failure-counts";
import { FATE_FILTERS, FATES } from "./fates";
import { goalListing } from "./goal-listing";
import { candidatesIn } from "./history";
import { columns, type Listing, listOf } from "./listing";
import { isWithin } from "./period";
import { releasesOf } from "./release-history";
import type { Filter } from "./rows-query";
import type { Scope } from "./scope";
import { spendListing } from "./spend-rows";

type Lister = (db: Queries, scope: Scope, filter: Filter) => Promise<Listing> | Listing;

const TRAITS = { edited: "Edited", fromMemory: "From memory" };
const RELEASES = { promotion: "Promotion", rollback: "Rollback" };

const iso = (time: number | Date): string => new Date(time).toISOString();

const candidates: Lister = async (db, scope, filter) => {
  const { fate, reason, operator, trait } = filter;
  const parts = [
    fate && FATE_FILTERS[fate].label,
    reason,
    operator && OPERATOR_TITLES[operator],
    trait && TRAITS[trait],
  ];
  const found = narrow(await candidatesIn(db, scope), filter);
  return {
    title: ["Patches", ...parts].filter(Boolean).join(" · "),
    columns: columns({
      Failure: "text",
      Agent: "text",
      Patch: "text",
      Outcome: "text",
      Reason: "text",
      Notes: "text",
      Proposed: "time",
      Reviewer: "text",
      "Reviewer's note": "text",
    }),
    ...listOf(
      found.sort((a, b) => b.at - a.at || a.shown.localeCompare(b.shown)),
      (each) => ({
        id: each.shown,
        href: patchPage(each.shown),
        cells: [
          each.failure.title,
          scope.names.get(each.failure.agentId) ?? null,
          OPERATOR_TITLES[each.operator as Operator],
          FATES[each.fate],
          each.reason,
          [
            each.fromMemory && TRAITS.fromMemory,
            each.edited && TRAITS.edited,
            each.wasLive && each.reason && "Was live",
          ]
            .filter(Boolean)
            .join(", ") || null,
          iso(each.at),
          each.review?.by ?? null,
          maskContacts(each.review?.note ?? "") || null,
        ],
      }),
    ),
  };
};

const releases: Lister = async (db, scope, { release }) => ({
  title: `${release ? RELEASES[release] : "Release"}s`,
  columns: columns({ Version: "text", Agent: "text", Release: "text", By: "text", Released: "time" }),
  ...listOf(
    (await releasesOf(db, scope))
      .filter(({ kind, at }) => (release ?? kind) === kind && isWithin(scope.period, at))
      .reverse(),
    ({ agentId, number, kind, by, at }) => ({
      id: `${agentId} ${number}`,
      href: `/agents/${agentId}/versions`,
      cells: [`v${number}`, scope.names.get(agentId) ?? null, RELEASES[kind], by, iso(at)],
    }),
  ),
});

const fixes: Lister = async (db, scope) => ({
  title: "Time to fix",
  columns: columns({
    Failure: "text",
    Agent: "text",
    "First wrong answer": "time",
    Promoted: "time",
    "Time to fix": "seconds",
  }),
  ...listOf((await fixesIn(db, scope)).reverse(), ({ id, title, agentId, firstSeen, at, seconds }) => ({
    id,
    href: `/failures/${id}`,
    cells: [title, scope.names.get(agentId) ?? null, iso(firstSeen), iso(at), seconds],
  })),
});

const waiting: Lister = async (db, scope) => ({
  title: "Repairs waiting for review now",
  columns: columns({ Failure: "text", Agent: "text", "Waiting since": "time" }),
  ...listOf(await waitingIn(db, scope), ({ failureId, title, agentId, since }) => ({
    id: failureId,
    href: `/failures/${failureId}`,
    cells: [title, scope.names.get(agentId) ?? null, iso(since)],
  })),
});

const LISTERS: Record<Filter["list"], Lister> = {
  candidates,
  releases,
  fixes,
  waiting,
  calls: callListing,
  goals: goalListing,
  spend: spendListing,
};

export const listingOf: Lister = (db, scope, filter) => LISTERS[filter.list](db, scope, filter);
