// Runs the named benchmarks, or all, printing each one's rows as it ends. Started by ./run.
import { cpus, loadavg } from "node:os";
import { calls, gate, start } from "./comparisons.mjs";
import { growth, limits, rank } from "./scaling.mjs";
import { format, heading } from "./table.mjs";

const benchmarks = { start, calls, gate, rank, growth, limits };

async function report(names) {
  const unknown = names.find((name) => !Object.hasOwn(benchmarks, name));
  if (unknown) throw new Error(`no benchmark is named ${unknown}; choose from ${Object.keys(benchmarks).join(", ")}`);

  const machine = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`;
  console.log(`Measured on ${machine}, with a load average of ${loadavg()[0].toFixed(1)} at the start.\n\n${heading}`);
  let allMet = true;
  for (const name of names) {
    for (const row of await benchmarks[name]()) {
      console.log(format(row));
      allMet &&= row.met !== false;
    }
  }
  return allMet;
}

try {
  const names = process.argv.slice(2);
  process.exit((await report(names.length > 0 ? names : Object.keys(benchmarks))) ? 0 : 1);
} catch (error) {
  console.error(`bench: ${error.message}`);
  process.exit(2);
}
