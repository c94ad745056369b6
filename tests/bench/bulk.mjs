// Jobs whose input is files: a large tree, and a long table.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { folder, measureCommand, repeat, watchProvider } from "./harness.mjs";
import { jevcore, questions, session, toolCall } from "./servers.mjs";
import { atMost, megabytes, ms, noTarget } from "./table.mjs";
import { textOf } from "./text.mjs";

const least = (samples, field) => Math.min(...samples.map((sample) => sample[field]));
const peakRow = (measure, samples, limit) => {
  const peak = Math.max(...samples.map((sample) => sample.peak));
  return { measure, jevcore: megabytes(peak), bound: megabytes(limit), ...atMost(1, peak / limit, "of the limit") };
};

function writeTree(root, count) {
  for (let n = 0; n < count; n++) {
    const path = join(root, `package${Math.floor(n / 5000)}/module${Math.floor(n / 25) % 200}/file${n}.txt`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, textOf(4700));
  }
  // It comes last in the walk, so only its words can get it judged.
  writeFileSync(join(root, "zz.txt"), "int refundRetryDelay() { return backoff; }\n");
}

const query = "Where is the backoff before a refund is retried computed?";

async function rankTree(root, total) {
  const { env, firstConnectionMs } = await watchProvider();
  const call = toolCall("jev_rank", { query, paths: ["**/*.{txt,md}"] });
  const { readings, results } = session(jevcore, { ...env, JEV_FILE_ROOTS: root }, [{ messages: [call] }]);
  assert.equal(results[0].total, total);
  assert.ok(results[0].unread > 0);
  return { ...readings[0], firstMs: (await firstConnectionMs()) - readings[0].beganMs };
}

export async function tree() {
  const [root, count] = [join(folder, "tree"), 100_000];
  writeTree(root, count);
  const { output } = measureCommand([...jevcore.command, "rank", "--query", query, "--top", "20", "--dry-run", root], {});
  assert.ok(readFileSync(output, "utf8").includes("refundRetryDelay"));
  const [greps, ranks] = [[], []];
  for (let round = 0; round < 3; round++) {
    greps.push(measureCommand(["/bin/grep", "-r", "backoff", root], {}));
    ranks.push(await rankTree(root, count + 1));
  }
  rmSync(root, { recursive: true });
  const [first, grepTime] = [least(ranks, "firstMs"), least(greps, "wallMs")];
  const [cpu, grepCpu] = [least(ranks, "cpuMs"), least(greps, "cpuMs")];
  return [
    {
      measure: "First request over 100,000 files and 500 MB, against `grep -r`",
      jevcore: ms(first),
      bound: ms(grepTime),
      ...atMost(5, (first - 300) / grepTime, "times, plus 0.3 s"),
    },
    { measure: "CPU for that whole call", jevcore: ms(cpu), bound: ms(grepCpu), ...noTarget(cpu / grepCpu, "times") },
    peakRow("Peak memory for that call", ranks, 300e6),
  ];
}

/** Every row has a quoted cell over two lines, as a ticket export does. */
function writeTable(path, rows) {
  writeFileSync(path, "id,subject,body\n");
  const row = (n) => `${n},Ticket ${n},"${textOf(60).replaceAll('"', '""')}\nThanks"\n`;
  for (let start = 0; start < rows; start += 10_000) {
    appendFileSync(path, repeat(10_000, (n) => row(start + n)).join(""));
  }
}

function countOf(text, path) {
  const bytes = readFileSync(path);
  let count = 0;
  for (let at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text, at + 1)) count++;
  return count;
}

const saveAsWorkbook = `import csv, sys, openpyxl
book = openpyxl.Workbook(write_only=True)
sheet = book.create_sheet()
for row in csv.reader(open(sys.argv[1], newline="")):
    sheet.append(row)
book.save(sys.argv[2])`;

function answer(items, out) {
  const asked = join(folder, "questions.json");
  writeFileSync(asked, JSON.stringify(questions));
  const command = [...jevcore.command, "ask", "--questions", asked, "--items", items, "--out", out];
  return measureCommand(command, { JEV_PROVIDER: "mock", PATH: process.env.PATH });
}

function answerTable(rows) {
  const [items, out] = [`${rows}.csv`, "answered.csv"].map((name) => join(folder, name));
  writeTable(items, rows);
  const reading = answer(items, out);
  assert.equal(countOf(",synthetic,", out), rows);
  rmSync(out);
  return reading;
}

/** The readings take in xlsx2csv: its CPU, and its peak if that is the higher. */
function answerWorkbook(rows) {
  const [text, items, out] = ["rows.csv", "rows.xlsx", "answered.xlsx"].map((name) => join(folder, name));
  writeTable(text, rows);
  execFileSync("/usr/bin/python3", ["-c", saveAsWorkbook, text, items]);
  const reading = answer(items, out);
  execFileSync("xlsx2csv", [out, text]);
  assert.equal(countOf(",synthetic,", text), rows);
  return reading;
}

export function workbook() {
  const [small, large] = [10_000, 100_000].map(answerWorkbook);
  const measure = "CPU, 10,000 to 100,000 rows from workbook to workbook on the mock";
  return [
    { measure, jevcore: `${ms(small.cpuMs)} to ${ms(large.cpuMs)}`, ...atMost(12, large.cpuMs / small.cpuMs, "times") },
    peakRow("Peak memory for the 100,000, or xlsx2csv's if higher", [large], 100e6),
  ];
}

export function table() {
  const rounds = repeat(2, () => [100_000, 1_000_000].map(answerTable));
  const [small, large] = [0, 1].map((index) => rounds.map((round) => round[index]));
  const [from, to] = [least(small, "cpuMs"), least(large, "cpuMs")];
  const measure = "CPU, 100,000 to 1,000,000 CSV rows on the mock";
  return [
    { measure, jevcore: `${ms(from)} to ${ms(to)}`, ...atMost(12, to / from, "times") },
    peakRow("Peak memory for the million", large, 50e6),
  ];
}
