import { type Command, InvalidArgumentError, Option } from "commander";
import { isCurrency } from "../../domain/money/amounts.ts";
import { isEncoding } from "../../importers/files/text.ts";
import { isTimeZone } from "../../importers/tables/time.ts";
import { importFiles, type Summary, type WrittenRejection } from "../import/import-files.ts";
import { onTerminal, unseen } from "../import/progress.ts";
import type { FileOptions } from "../import/read-disk-files.ts";
import { report } from "../output.ts";
import { remote, serverOf } from "../remote.ts";

const REJECTIONS_SHOWN = 20;

const checked = (isValid: (value: string) => boolean, hint: string) => (value: string) => {
  if (!isValid(value)) throw new InvalidArgumentError(hint);
  return value;
};

const amounts = (byCurrency: Record<string, string>): string =>
  Object.entries(byCurrency)
    .map((entry) => entry.join(" "))
    .join(", ");

const describeRejection = ({ file, row, order, cause }: WrittenRejection): string =>
  `  ${file}, row ${row}${order ? `, order ${order}` : ""}: ${cause}`;

const listing = (title: string, entries: WrittenRejection[]): string[] =>
  entries.length === 0
    ? []
    : [
        `${title}: ${entries.length}`,
        ...entries.slice(0, REJECTIONS_SHOWN).map(describeRejection),
        ...(entries.length > REJECTIONS_SHOWN ? ["  … --json lists them all."] : []),
      ];

function describe(summary: Summary): string {
  const { orders, total, refunded, rejected, unmatched = [], notes = [] } = summary;
  const outcome =
    "dry_run" in summary
      ? "a dry run: nothing was saved"
      : `${summary.created} new, ${summary.updated} updated, ${summary.unchanged} unchanged`;
  const lines = [`Orders: ${orders} (${outcome})`];
  if (orders) lines.push(`Total: ${amounts(total)}`, `Refunded: ${amounts(refunded)}`);
  lines.push(...notes.map((note) => `Note: ${note}.`));
  lines.push(
    ...listing("Do not add up, so their claims wait for a person", unmatched),
    ...listing("Rejected", rejected),
  );
  return lines.join("\n");
}

export function addImport(program: Command): void {
  const currency = checked((code) => isCurrency(code.toUpperCase()), "Give an ISO 4217 code, such as USD.");
  const timeZone = checked(isTimeZone, "Give an IANA time zone, such as Asia/Shanghai.");
  const encoding = checked(isEncoding, "Give an encoding, such as utf-8, gb18030 or windows-1252.");
  remote(
    program.command("import <file...>").description("import orders from Shopify, WooCommerce, Taobao or any table"),
  )
    .option("--dry-run", "check the files and print the totals, with no server")
    .option("--map <file>", "a JSON file that says which of our fields each column is")
    .option("--currency <code>", "for orders that name no currency", currency)
    .option("--time-zone <zone>", "for times that name no zone", timeZone)
    .addOption(new Option("--date-order <order>", "for dates such as 01/02/2026").choices(["dmy", "mdy", "ymd"]))
    .option("--encoding <name>", "the files' encoding (default: detected)", encoding)
    .action(async (files: string[], options: FileOptions & { dryRun?: true }, command: Command) => {
      const server = options.dryRun ? undefined : serverOf(command);
      const summary = await importFiles(server, files, options, process.stderr.isTTY ? onTerminal : unseen);
      report(command, summary, describe(summary));
      if (summary.rejected.length) process.exitCode = 1;
    });
}
