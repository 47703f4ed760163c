import { PrismaPg } from "@prisma/adapter-pg";
import pLimit from "p-limit";

/** Prisma sends a transaction's queries to its one connection all at once, which the driver has deprecated. */
export class OneQueryAtATimeAdapter extends PrismaPg {
  override async connect(): ReturnType<PrismaPg["connect"]> {
    const adapter = await super.connect();
    const start = adapter.startTransaction.bind(adapter);
    adapter.startTransaction = async (isolation) => {
      const tx = await start(isolation);
      const [inTurn, query, execute] = [pLimit(1), tx.queryRaw.bind(tx), tx.executeRaw.bind(tx)];
      tx.queryRaw = (sql) => inTurn(query, sql);
      tx.executeRaw = (sql) => inTurn(execute, sql);
      return tx;
    };
    return adapter;
  }
}
