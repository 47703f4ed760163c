import { ownerHasPassword } from "@/lib/auth/owner";
import { linkHolder } from "@/lib/auth/password-links";
import { changeAccess, groupAgent, invite, removePerson, renewLink } from "@/lib/auth/people";
import { createToken, revokeToken } from "@/lib/auth/tokens";
import { DAY_MS } from "@/lib/input/durations";
import type { Chore } from "@/lib/jobs/chores";
import { accountView, peopleView, tokensView } from "@/lib/store/views/team-view";
import { view } from "./area";

export const views = {
  people: view({ need: "invite" }, {}, peopleView),
  tokens: view({ need: "view", lists: true }, {}, (db, _, { person }) => tokensView(db, person)),
  account: view({ need: "view", lists: true }, {}, (db, _, { person }) => accountView(db, person)),
};

export const services = {
  changeAccess,
  createToken,
  groupAgent,
  invite,
  linkHolder,
  ownerHasPassword,
  removePerson,
  renewLink,
  revokeToken,
};

export const chores: Chore[] = [
  {
    name: "expired-sessions",
    everyMs: DAY_MS,
    run: async ({ db }) => void (await db.session.deleteMany({ where: { expiresAt: { lt: new Date() } } })),
  },
];
