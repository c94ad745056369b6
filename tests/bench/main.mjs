// Runs the named benchmarks, or all, printing each one's rows as it ends. Started by ./run.
import { readFileSync, writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { table, tree, workbook } from "./bulk.mjs";
import { calls, earlier, gate, start } from "./comparisons.mjs";
import { pack } from "./packing.mjs";
import { growth, limits, rank } from "./scaling.mjs";
import { search } from "./search.mjs";
import { format, heading } from "./table.mjs";

const benchmarks = {
  start, earlier, calls, gate, pack, rank, growth, limits, tree, search, table, workbook,
};

/** Replaces what stands between the page's two comments. */
function writeToPage(page, lines) {
  const replace = (_, opening, closing) => [opening, ...lines, closing].join("\n");
  writeFileSync(page, readFileSync(page, "utf8").replace(/(<!--.*?-->).*?(<!--.*?-->)/s, replace));
}

/** Returns the measures that missed their targets. */
async function report(names) {
  const unknown = names.find((name) => !Object.hasOwn(benchmarks, name));
  if (unknown) throw new Error(`no benchmark is named ${unknown}; choose from ${Object.keys(benchmarks).join(", ")}`);

  const [lines, missed] = [[], []];
  const print = (line) => {
    console.log(line);
    lines.push(line);
  };
  const machine = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`;
  print(`Measured on ${machine}, with a load average of ${loadavg()[0].toFixed(1)} at the start.\n\n${heading}`);
  for (const name of names) {
    for (const row of await benchmarks[name]()) {
      print(format(row));
      if (row.met === false) missed.push(row.measure);
    }
  }
  if (process.env.BENCH_PAGE) writeToPage(process.env.BENCH_PAGE, lines);
  return missed;
}

try {
  const names = process.argv.slice(2);
  const missed = await report(names.length > 0 ? names : Object.keys(benchmarks));
  for (const measure of missed) console.error(`bench: missed the target: ${measure}`);
  process.exit(missed.length > 0 ? 1 : 0);
} catch (error) {
  console.error(`bench: ${error.message}`);
  process.exit(2);
}
