// Jobs whose input is files: a large tree, and a long table.
import assert from "node:assert/strict";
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

async function rankTree(root, total) {
  const { env, firstConnectionMs } = await watchProvider();
  const query = "Where is the backoff before a refund is retried computed?";
  const call = toolCall("jev_rank", { query, paths: ["**/*.{txt,md}"], top: total });
  const { readings, results } = session(jevcore, { ...env, JEV_FILE_ROOTS: root }, [{ messages: [call] }]);
  assert.equal(results[0].total, total);
  assert.ok(results[0].unread > 0 && results[0].ranking.some(({ path }) => path === "zz.txt"));
  return { ...readings[0], firstMs: (await firstConnectionMs()) - readings[0].beganMs };
}

export async function tree() {
  const [root, count] = [join(folder, "tree"), 100_000];
  writeTree(root, count);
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

function answerTable(rows) {
  const [items, out, asked] = [`${rows}.csv`, "answered.csv", "questions.json"].map((name) => join(folder, name));
  writeTable(items, rows);
  writeFileSync(asked, JSON.stringify(questions));
  const command = [...jevcore.command, "ask", "--questions", asked, "--items", items, "--out", out];
  const reading = measureCommand(command, { JEV_PROVIDER: "mock" });
  assert.equal(countOf(",synthetic,", out), rows);
  rmSync(out);
  return reading;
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
