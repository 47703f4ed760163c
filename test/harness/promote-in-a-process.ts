// A process that promotes one patch, for a test to kill: FOLDER DATABASE_URL CANDIDATE SEEN_LIVE SECRET
import { promote } from "@/lib/features/release/promote";
import { openStore } from "@/lib/store/open-store";

const [folder, url, candidateId, seenLive, secret] = process.argv.slice(2);
const { db, close } = await openStore(folder, url);
const input = { candidateId, seenLive: Number(seenLive), keepDraft: true };
console.log(await promote({ db, secret: Buffer.from(secret, "hex") }, input, { name: "Owner" }));
await close();
