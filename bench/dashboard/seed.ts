// Fills an empty data folder, or the database in DATABASE_URL: npx tsx bench/dashboard/seed.ts FOLDER [tiny|tenth|full|million]
import { z } from "zod";
import { openStore } from "@/lib/store/open-store";
import { fillStore, SIZES } from "./fill-store";

const [folder, size] = z
  .tuple([z.string(), z.enum(Object.keys(SIZES) as (keyof typeof SIZES)[]).default("full")])
  .parse(process.argv.slice(2));
const { db, secret, close } = await openStore(folder);
try {
  if ((await db.agent.count()) > 0) throw new Error("This store has agents already. Seed an empty one.");
  await fillStore({ db, secret }, size);
  console.log(`Seeded ${await db.call.count()} calls and ${await db.generation.count()} generations.`);
} finally {
  await close();
}
