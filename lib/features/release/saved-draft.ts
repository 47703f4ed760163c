import { seal, unseal } from "@/lib/base/secret";
import type { DraftStore } from "@/lib/dograh/publish/release";
import type { Keys } from "@/lib/store/database";
import { stored } from "@/lib/store/stored/stored";

/** Keeps a person's draft with the release that set it aside, sealed, since its headers are not masked. */
export function savedDraft({ db, secret }: Keys, intentId: string): DraftStore {
  const where = { id: intentId };
  return {
    async load() {
      const { sealedDraft } = await db.releaseIntent.findUniqueOrThrow({ where, select: { sealedDraft: true } });
      return sealedDraft === null ? undefined : stored("dograhVersion", unseal(secret, sealedDraft));
    },
    async save(draft) {
      await db.releaseIntent.update({ where, data: { sealedDraft: seal(secret, JSON.stringify(draft)) } });
    },
    async remove() {
      await db.releaseIntent.update({ where, data: { sealedDraft: null } });
    },
  };
}
