import { randomUUID } from "node:crypto";
import pg from "pg";
import PgBoss from "pg-boss";

/** A PostgreSQL server on which tests may create databases. With it set, every scratch store is on PostgreSQL. */
export const POSTGRES = process.env.REGRAFT_TEST_POSTGRES;

export async function runSql(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

export async function createDatabase(server = String(POSTGRES)) {
  const name = `regraft_${randomUUID().replaceAll("-", "")}`;
  await runSql(server, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(server), { pathname: name }).href;
  return { url, drop: async () => void (await runSql(server, `DROP DATABASE ${name} WITH (FORCE)`)) };
}

/** pg-boss's own look for messages that have run out, which it otherwise takes every few seconds. */
export function expireMessages(url: string) {
  return new PgBoss({ db: { executeSql: async (text) => ({ rows: await runSql(url, text) }) } }).expire();
}
