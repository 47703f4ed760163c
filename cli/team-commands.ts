import type { Command } from "commander";

function addBackupCommand(program: Command, name: "backup" | "restore", description: string): void {
  program
    .command(name)
    .description(description)
    .argument("<file>", "the backup")
    .option("--data <dir>", "the data folder, whose database is used unless DATABASE_URL is set (default: .regraft)")
    .option("--json", "print one JSON document")
    .action(async (file, options) => (await import("./commands/backup"))[name](file, options));
}

/** The commands that look after an installation. */
export function addTeamCommands(program: Command): void {
  program
    .command("worker")
    .description("Work on the jobs in the PostgreSQL database that DATABASE_URL names. Run as many as you like.")
    .option("--data <dir>", "the folder that holds secret.key, unless REGRAFT_SECRET is set (default: .regraft)")
    .action(async (options) => (await import("./worker")).worker(options));

  program
    .command("doctor")
    .description("Test each setting and connection. Regraft may be running.")
    .option("--data <dir>", "the data folder (default: .regraft)")
    .option("--send-alerts", "also send each alert channel a message")
    .option("--json", "print one JSON document")
    .action(async (options) => {
      process.exitCode = await (await import("./commands/doctor")).doctor(options);
    });

  addBackupCommand(program, "backup", "Write the whole database to a new file. Regraft may be running.");
  addBackupCommand(program, "restore", "Fill an empty database, SQLite or PostgreSQL, from a backup of either.");
}
