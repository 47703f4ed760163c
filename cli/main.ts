#!/usr/bin/env node

import { Command, CommanderError, Option } from "commander";
import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import { DOWNLOAD_SIZE } from "@/lib/engine/models/built-in/model-source";
import { ModelError, stopsTheRun } from "@/lib/engine/models/errors";
import { PROVIDER_IDS } from "@/lib/engine/models/providers";
import { DEFAULT_CAPS } from "@/lib/engine/models/spend";
import { StorageError } from "@/lib/store/drivers/storage-error";
import { version } from "../package.json";
import { EXIT, type ExitStatus } from "./exit-status";
import { once, refuseOverwritingInput } from "./guard-paths";
import { dollarAmount, share, wholeNumber } from "./option-values";
import { tell } from "./output/terminal";
import { addTeamCommands } from "./team-commands";

const EPILOGUE = `
Models:
  With none set, the built-in model plays the agent (a ${DOWNLOAD_SIZE} download on first use).
  OPENAI_BASE_URL, OPENAI_API_KEY     any OpenAI-compatible endpoint
  REGRAFT_PROVIDER                    or one of ${PROVIDER_IDS.join(", ")}
  REGRAFT_AGENT_MODEL                 the agent's own model; the default is the one that the runs name
  REGRAFT_JUDGE_MODEL                 the judge
  REGRAFT_PROPOSER_MODEL              the patch writer
  REGRAFT_MODEL_PRICES                model=input/cached/output, in dollars for a million tokens

Exit status:
  0  nothing wrong, a patch passed, or done     2  bad input or settings
  1  wrong answers, no patch passed, refused    3  could not tell (an outage, a spent cap)`;

const program = new Command("regraft")
  .description(
    "Finds the node behind a Dograh voice agent's wrong answer, and a patch that past calls show to be safe.",
  )
  .version(version)
  .addHelpText("afterAll", EPILOGUE)
  .showHelpAfterError("Add --help to see the options.")
  .hook("preAction", (_, command) => refuseOverwritingInput(command))
  .exitOverride();

function workflowCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .requiredOption("--workflow <file>", "the editor's export, a bare definition or the API's reply", once)
    .option("--tools <file>", "Dograh's list of tools, which an export lacks", once)
    .option("--json", "print one JSON document; progress goes to stderr");
}

function agentCommand(name: string, description: string): Command {
  const knowledge = new Option("--knowledge <path>", "verified documents: a file or a folder").argParser(once);
  return workflowCommand(name, description)
    .addOption(knowledge.makeOptionMandatory(name === "probe"))
    .option("--max-requests <n>", "stop after this many model requests", wholeNumber(0), DEFAULT_CAPS.requests)
    .option("--max-tokens <n>", "stop at this many tokens, input and output", wholeNumber(0), DEFAULT_CAPS.tokens)
    .option(
      "--max-cost <dollars>",
      `stop at this cost, where prices are known (default: ${DEFAULT_CAPS.cost})`,
      dollarAmount,
    );
}

function judgingCommand(name: string, description: string): Command {
  const judge = new Option(
    "--judge <judge>",
    '"built-in" checks plain claims on this machine; "values" only amounts, times and the like',
  );
  const calls = new Option("--calls <path>", "Dograh runs or transcripts, as JSON, text or CSV: a file or a folder");
  return agentCommand(name, description)
    .addOption(calls.argParser(once).makeOptionMandatory(name === "check"))
    .option("--rules <file>", "what the agent must and must never do, one rule a line, for the judge model", once)
    .option("--goals <file>", "what calls are there to get done: a list of {name, after?, met}", once)
    .addOption(judge.choices(["model", "built-in", "values"]).default("model"));
}

function playingCommand(name: string, description: string): Command {
  const scenarios = new Option("--scenarios <path>", "conversations that must go right: a JSON file or a folder");
  return judgingCommand(name, description)
    .addOption(scenarios.argParser(once).makeOptionMandatory(name === "test"))
    .option(
      "--tool-samples <file>",
      "saved tool answers, for tools that no past call ran: a list of {name, arguments?, result}",
      once,
    );
}

function gateCommand(name: string, description: string): Command {
  return playingCommand(name, description)
    .hook("preAction", (command) => {
      const { calls, scenarios } = command.opts();
      if (!calls && !scenarios) command.error("error: give --calls, --scenarios or both");
    })
    .option("--pin <call...>", "the id of a call to list by itself, even where another is just like it")
    .option(
      "--accept <name...>",
      "a removed route or node, or another change that replay cannot test, which you accept",
    )
    .option("--thorough", "replay more, to catch a turn that fails only some of the time");
}

function dograhCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .requiredOption("--dograh <url>", "the address of Dograh's API; the key comes from DOGRAH_API_KEY")
    .requiredOption("--agent <id>", "the workflow's id in Dograh", wholeNumber(1))
    .option("--json", "print one JSON document; progress goes to stderr");
}

function exitWith(status: ExitStatus): void {
  process.exitCode = status;
}

judgingCommand("check", "Find the wrong answers in past calls, and the node behind each.")
  .option("--sample <rate>", "the share of calls that the judge model sees; values are checked in all", share)
  .action(async (options) => exitWith(await (await import("./commands/check")).check(options)));

playingCommand("test", "Play each scenario several times. Past calls, if given, only supply the tools' answers.")
  .option(
    "--tries <n>",
    "how often to play each (default: 3, or 6 with a simulated caller)",
    wholeNumber(1, LIMITS.scenario.tries),
  )
  .option("--summary <file>", "also write the result as Markdown")
  .option("--junit <file>", "also write the result as JUnit XML")
  .action(async (options) => exitWith(await (await import("./commands/test")).test(options)));

agentCommand("suggest", "Draft rules, goals and scenarios from the workflow.")
  .requiredOption("--out <dir>", "where to write rules.txt, goals.json and scenarios.json")
  .addOption(new Option("--by <writer>", '"wording" asks no model').choices(["model", "wording"]).default("model"))
  .action(async (options) => exitWith(await (await import("./commands/suggest")).suggest(options)));

gateCommand("validate", "Replay past calls on edited workflows, to see which fix something and break nothing.")
  .requiredOption("--candidate <file...>", "an edited workflow; repeat it for more")
  .option("--summary <file>", "also write the result as Markdown")
  .option("--junit <file>", "also write the result as JUnit XML")
  .action(async (options) => exitWith(await (await import("./commands/validate")).validate(options)));

gateCommand("evolve", "Write three patches for each failure, replay them, and keep the best that passes.")
  .addOption(
    new Option("--proposer <writer>", 'the patch writer; "rules" uses templates and no model')
      .choices(["model", "rules"])
      .default("model"),
  )
  .option("--out <file>", "write the workflow with the recommended patches applied, for Dograh's editor")
  .option("--data <dir>", "keep the run in this data folder, where `regraft serve` shows it")
  .action(async (options) => exitWith(await (await import("./commands/evolve")).evolve(options)));

agentCommand("probe", "Ask the agent about its knowledge, and write the calls.")
  .requiredOption("--out <file>", "where to write the calls, as JSON Lines")
  .option("--questions <n>", "how many questions to ask at most (default: 12)", wholeNumber(1))
  .action(async (options) => exitWith(await (await import("./commands/probe")).probe(options)));

workflowCommand("inspect", "Point out gaps in a workflow, and list the facts that its prompts hold.")
  .option("--knowledge <path>", "also show what was understood of these documents: a file or a folder", once)
  .option("--out <file>", "write the facts as Markdown, to confirm and use as knowledge")
  .action(async (options) => exitWith(await (await import("./commands/inspect")).inspect(options)));

dograhCommand("pull", "Fetch an agent's published workflow, tools, calls and documents from Dograh.")
  .requiredOption("--out <dir>", "where to write workflow.json, tools.json, calls.jsonl and knowledge/")
  .action(async (options) => exitWith(await (await import("./commands/pull")).pull(options)));

dograhCommand("publish", "Make a workflow the agent's live version in Dograh. An older file rolls it back.")
  .requiredOption("--workflow <file>", "a file from pull or evolve, or the editor's export", once)
  .requiredOption("--expect-version <number>", "the version that must be live now, as pull gave it", wholeNumber(1))
  .option("--keep-draft", "save a person's draft to a file, publish, and put the draft back")
  .option("--carry-into-draft", "the same, and make the file's change in the draft where it applies cleanly")
  .option("--knowledge <path>", "verified documents: show those that Dograh lacks, or has a stale copy of", once)
  .option("--upload", "upload what is for callers of those, and publish with them")
  .option("--data <dir>", "the dashboard's data folder: wait for a release that it has begun", once)
  .hook("preAction", (command) => {
    const { upload, knowledge } = command.opts();
    if (upload && !knowledge) command.error("error: --upload needs --knowledge");
  })
  .action(async (options) => exitWith(await (await import("./commands/publish")).publish(options)));

program
  .command("models")
  .description("Test that the agent's, the judge's and the patch writer's models can do their jobs.")
  .option("--delete-old", "delete the file of an earlier built-in model")
  .option("--json", "print one JSON document")
  .action(async (options) => exitWith(await (await import("./commands/models")).models(options)));

program
  .command("serve")
  .description("Serve the dashboard. Until you set a password, it prints a link that signs you in.")
  .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
  .option("--port <n>", "the port (default: 4180)", wholeNumber(0, 65_535))
  .option("--data <dir>", "the folder that holds the database (default: .regraft)")
  .option("--examples", "add the sample data")
  .addOption(new Option("--dev", "for npm run dev").hideHelp())
  .action(async (options) => (await import("./serve")).serve(options));

program
  .command("recover")
  .description("Print a link with which a locked-out owner chooses a new password. The server may be running.")
  .option("--port <n>", "the server's port, unless REGRAFT_URL is set (default: 4180)", wholeNumber(1, 65_535))
  .option("--data <dir>", "the folder that holds secret.key, unless REGRAFT_SECRET is set (default: .regraft)")
  .action(async (options) => (await import("./commands/recover")).recover(options));

addTeamCommands(program);

function statusAfter(error: unknown): ExitStatus {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  const isBadInput = error instanceof InputError || (error instanceof ModelError && error.fault === "settings");
  if (isBadInput || stopsTheRun(error) || error instanceof StorageError) tell(`regraft: ${error.message}`);
  else console.error(error);
  // Never 1, which would read as a finding about the agent.
  return isBadInput ? EXIT.badInput : EXIT.couldNotTell;
}

// A reader such as `head` may leave early, and the exit status must still be the result's.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

await program.parseAsync().catch((error: unknown) => exitWith(statusAfter(error)));
