import { DAY_MS } from "@/lib/base/durations";
import type { Chore } from "@/lib/features/shared/chore";
import { view } from "@/lib/features/shared/view";
import { ownerHasPassword } from "./owner";
import { linkHolder } from "./password-links";
import { changeAccess, groupAgent, invite, removePerson, renewLink } from "./people";
import { accountView, peopleView, tokensView } from "./team-view";
import { createToken, revokeToken } from "./tokens";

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
