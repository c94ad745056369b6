// One query on Go's source, beside jegrep. Run as a program, this file is their stand-in provider.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { measureCommand, median, program } from "./harness.mjs";
import { atLeast, atMost, megabytes, ms } from "./table.mjs";

const delayMs = 200;
const thisFile = fileURLToPath(import.meta.url);

/** Model-labelled: a query, its file, and how the functions that answer it begin. */
const cases = [
  ["How does an idle processor steal goroutines from other run queues?", "runtime/proc.go", ["func stealWork(", "func runqsteal("]],
  ["How does the HTTP client reuse idle keep-alive connections?", "net/http/transport.go", [") tryPutIdleConn(", ") queueForIdleConn("]],
  ["How is a goroutine's stack grown and copied when it overflows?", "runtime/stack.go", ["func newstack(", "func copystack("]],
  ["How is a certificate chain built up to a trusted root?", "crypto/x509/verify.go", ["Certificate) buildChains("]],
  ["How does the SQL connection pool close expired connections?", "database/sql/sql.go", [") connectionCleaner("]],
];

/** Whatever the state holds under a question's id, at any depth. */
function under(key, value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, held]) => (name === key ? [held] : under(key, held)));
}

/** Says yes to text that holds a labelled function, and to a question that names its file. */
function answer({ state, questions }, [, path, functions]) {
  const answers = Object.entries(questions).map(([id, { instructions }]) => {
    const text = JSON.stringify(under(id, state));
    const yes = functions.some((start) => text.includes(start)) || instructions.includes(`"${basename(path)}"`);
    return [id, { type: "noul", noul: yes ? 0.97 : 0.03 }];
  });
  return { model: "jev-1.14.0", answers: Object.fromEntries(answers), usage: { input_tokens: 1, output_tokens: 1 } };
}

/** A path starts with the number of its case. A GET gives the bytes received since the last one. */
function serve() {
  let bytes = 0;
  const server = createServer(async (request, response) => {
    if (request.method === "GET") {
      response.setHeader("Connection", "close").end(String(bytes));
      bytes = 0;
      return;
    }
    bytes += Number(request.headers["content-length"]);
    const [body] = await Promise.all([json(request), sleep(delayMs)]);
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify(answer(body, cases[request.url.split("/")[1]])));
  });
  server.listen(0, "127.0.0.1", () => console.log(server.address().port));
  process.stdin.on("end", () => process.exit()).resume();
}

export async function search() {
  const tree = process.env.BENCH_GO_SOURCE;
  const provider = spawn(process.execPath, [thisFile], { stdio: ["pipe", "pipe", "inherit"] });
  const url = `http://127.0.0.1:${Number(await once(provider.stdout, "data"))}`;
  const measure = async (command, env) => {
    const { wallMs, output } = measureCommand(command, { PATH: process.env.PATH, ...env });
    return { wallMs, printed: readFileSync(output, "utf8"), bytes: await (await fetch(url)).json() };
  };
  const [ours, theirs] = [[], []];
  for (const [number, [query, path]] of [...cases.entries(), ...cases.entries()]) {
    const rank = [process.env.BENCH_BINARY, "rank", "--query", query, "--top", "10", "--min", "0.5", tree];
    ours.push(await measure(rank, { TYPESAFE_API_KEY: randomUUID(), TYPESAFE_BASE_URL: `${url}/${number}` }));
    assert.ok(ours.at(-1).printed.includes(path), `the search did not find ${path}`);
    const peer = [program("bin/jegrep"), "--only", "local", "--quiet", "--compact", query, tree];
    theirs.push(await measure(peer, { JEGREP_ENDPOINT_URL: `${url}/${number}/` }));
  }
  provider.stdin.end();
  const [[time, peerTime], [bytes, peerBytes]] = ["wallMs", "bytes"].map((field) =>
    [ours, theirs].map((samples) => median(samples.map((sample) => sample[field]))),
  );
  return [
    {
      measure: "One query on Go's source, provider at 200 ms, against jegrep 0.1.3",
      jevcore: ms(time),
      bound: ms(peerTime),
      ...atLeast(2, peerTime / time, "times as fast"),
    },
    {
      measure: "Sent for that query, against jegrep",
      jevcore: megabytes(bytes),
      bound: megabytes(peerBytes),
      ...atMost(1, bytes / 250e3, "of 250 KB"),
    },
  ];
}

if (process.argv[1] === thisFile) serve();
