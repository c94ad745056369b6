// A packed sheet, beside JEVDB and against the time that a provider's limits force.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, measureCommand, repeat } from "./harness.mjs";
import { jevcore, questions } from "./servers.mjs";
import { atMost, megabytes, ms, noTarget } from "./table.mjs";
import { textOf } from "./text.mjs";

const [delayMs, requestsAMinute, tokensASecond] = [200, 1200, 250_000];
const question = questions.urgent.instructions;

async function startLimited(...limits) {
  const script = join(import.meta.dirname, "limited_provider.mjs");
  const { stdout } = spawn(process.execPath, [script, delayMs, ...limits], { stdio: ["pipe", "pipe", "inherit"] });
  const url = `http://127.0.0.1:${Number(await once(stdout, "data"))}`;
  return { url, counts: async () => (await fetch(url)).json() };
}

function writeSheet(rows) {
  const path = join(folder, `tickets-${rows}.csv`);
  const cell = (n) => `"Ticket ${n}: ${textOf(100).replaceAll('"', '""').replaceAll("\n", " ")}"\n`;
  writeFileSync(path, `body\n${repeat(rows, cell).join("")}`);
  return path;
}

async function ours(sheet, rows, provider) {
  const out = join(folder, "packed.csv");
  const command = [...jevcore.command, "ask", "--question", question, "--items", sheet, "--pack", "--out", out];
  const reading = measureCommand(command, { TYPESAFE_API_KEY: randomUUID(), TYPESAFE_BASE_URL: provider.url });
  assert.equal(readFileSync(out, "utf8").split(",no,0.03,decided,").length - 1, rows);
  return { ...reading, ...(await provider.counts()) };
}

/** Its own time for the query, without the start of Python. */
async function jevdb(sheet, rows, provider) {
  const script = `
import sys, time, jevdb
url, sheet, question = sys.argv[1:]
db = jevdb.connect()
db.execute("CREATE SECRET jev (TYPE jev, PROVIDER env)")
db.execute(f"SET jevdb_endpoint = '{url}/v1/'")
start = time.monotonic()
found = db.execute(f"SELECT jev_holds('{question}', body) FROM read_csv('{sheet}', header = true)").fetchall()
print(len(found), 1000 * (time.monotonic() - start))`;
  const env = { JEV_API_KEY: randomUUID(), HOME: folder };
  const { output } = measureCommand([process.env.BENCH_PYTHON, "-c", script, provider.url, sheet, question], env);
  const [answered, wallMs] = readFileSync(output, "utf8").trim().split("\n").at(-1).split(" ").map(Number);
  assert.equal(answered, rows);
  return { wallMs, ...(await provider.counts()) };
}

export async function pack() {
  const [free, limited] = [await startLimited(), await startLimited(requestsAMinute, tokensASecond)];
  const beside = async (rows, provider) => {
    const sheet = writeSheet(rows);
    return [await ours(sheet, rows, provider), await jevdb(sheet, rows, provider)];
  };
  const time = (measure, [own, peer]) => ({
    measure,
    jevcore: ms(own.wallMs),
    peer: `JEVDB: ${ms(peer.wallMs)}`,
    ...noTarget(peer.wallMs / own.wallMs, "times as fast"),
  });
  const few = await beside(1000, free);
  const many = await beside(100_000, free);
  const paced = await beside(100_000, limited);
  const [own, peer] = paced;
  const forcedMs = 1000 * Math.max(own.requests / (requestsAMinute / 60), own.tokens / tokensASecond);
  return [
    time("1,000 packed rows, with the self-check's 50 single ones", few),
    time("100,000 packed rows", many),
    {
      measure: "Requests for them",
      jevcore: own.requests,
      peer: `JEVDB: ${peer.requests}`,
      ...atMost(0.5, own.requests / peer.requests, "of the peer's"),
    },
    {
      ...time("The same under 1,200 requests a minute and 250,000 tokens a second", paced),
      bound: ms(forcedMs),
      ...atMost(1.1, own.wallMs / forcedMs, "of the forced time"),
    },
    { measure: "Peak memory for them", jevcore: megabytes(own.peak), ...noTarget(own.peak / few[0].peak, "times that for 1,000") },
  ];
}
