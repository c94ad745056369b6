// How jevcore-mcp's own cost grows with its input.
import assert from "node:assert/strict";
import { median, repeat, startProvider } from "./harness.mjs";
import { jevcore, noul, questions, session, toolCall } from "./servers.mjs";
import { atMost, megabytes, ms } from "./table.mjs";
import { candidatesOf, textOf } from "./text.mjs";

const ranking = (count) => ({
  message: toolCall("jev_rank", { query: "Which ticket is about a refund?", candidates: candidatesOf(count) }),
  check: ({ total, ranking }) => assert.deepEqual([total, ranking[0].relevance], [count, noul]),
});

const checking = (bytes) => ({
  message: toolCall("jev_check", { claim: "The refund was paid.", evidence: textOfBytes(bytes) }),
  check: ({ probabilities }) => assert.equal(probabilities.supports, noul),
});

const asking = (state) => ({
  message: toolCall("jev_ask", { state, questions }),
  check: ({ answers }) => assert.equal(answers.urgent.noul, noul),
});

/** A text that takes just under `bytes` as a JSON string. */
function textOfBytes(bytes) {
  const written = Buffer.from(JSON.stringify(textOf(bytes))).subarray(0, bytes).toString();
  return JSON.parse(`${written.slice(0, written.lastIndexOf(" "))}"`);
}

/** One job in a new process. A small call goes first, or one-off costs would flatter a ratio. */
function cost({ message, check }, env) {
  const { readings, results } = session(jevcore, env, [{ messages: [jevcore.call()] }, { messages: [message] }]);
  const result = results[1];
  check(result);
  assert.deepEqual([result.incomplete ?? 0, result.egress.cached], [0, 0]);
  return { ...readings[1], requests: result.egress.requests };
}

/** The rows for a job and one ten times its size. Noise only adds CPU time, so the least counts. */
function tenfold(measure, jobs, env, rounds) {
  const samples = repeat(rounds, () => jobs.map((job) => cost(job, env)));
  const [small, large] = [0, 1].map((index) => Math.min(...samples.map((pair) => pair[index].cpuMs)));
  const peak = Math.max(...samples.map((pair) => pair[1].peak));
  const input = Buffer.byteLength(JSON.stringify(jobs[1].message));
  const allowance = 10 * input + 20e6;
  return {
    cpu: { measure: `CPU, ${measure}`, jevcore: `${ms(small)} to ${ms(large)}`, ...atMost(12, large / small, "times") },
    memory: {
      measure: `Peak memory for the larger (${megabytes(input)})`,
      jevcore: megabytes(peak),
      bound: megabytes(allowance),
      ...atMost(1, peak / allowance, "of the limit"),
    },
  };
}

export async function rank() {
  const env = await startProvider({ delayMs: 200 });
  // Each call has other candidates, so the second is warm but not cached.
  const twice = () => {
    const jobs = [ranking(1000), ranking(1000)];
    const { readings, results } = session(jevcore, env, jobs.map(({ message }) => ({ messages: [message] })));
    results.forEach((result, n) => jobs[n].check(result));
    assert.equal(results[1].egress.cached, 0);
    return readings.map(({ wallMs }) => wallMs);
  };
  const rounds = repeat(3, twice);
  return [
    ["Ranking 1,000 candidates at 200 ms a request, at first", 900],
    ["The same, once warm", 450],
  ].map(([measure, limit], n) => {
    const time = median(rounds.map((round) => round[n]));
    return { measure, jevcore: ms(time), bound: ms(limit), ...atMost(1, time / limit, "of the limit") };
  });
}

export async function growth() {
  const env = await startProvider();
  return [
    tenfold("500 to 5,000 candidates", [500, 5000].map(ranking), env, 9),
    tenfold("400 KB to 4 MB of evidence", [400e3, 4e6].map(checking), env, 9),
  ].flatMap(Object.values);
}

export async function limits() {
  // With the cap out of the way, each state is parsed, redacted and sent.
  const env = { ...(await startProvider()), JEV_MAX_STATE_CHARS: 2 ** 25 };
  const line = (bytes) => asking(textOfBytes(bytes - 1000));
  const nested = (depth) => (depth === 0 ? 1 : { level: nested(depth - 1) });
  // The message, its params, their arguments and the state's array are four levels of the 64.
  const towers = (depth) => asking(repeat(2000, () => nested(depth)));
  const wide = (keys) => asking(repeat(10, () => Object.fromEntries(repeat(keys, (n) => [`field${1e4 + n}`, 1]))));
  return [
    tenfold("a line of 3.2 to 32 MiB", [0.1, 1].map((share) => line(Math.floor(share * 2 ** 25))), env, 3),
    tenfold("values 6 to 60 deep, 64 in all", [6, 60].map(towers), env, 7),
    tenfold("objects of 1,000 to 10,000 keys", [1000, 10_000].map(wide), env, 7),
  ].flatMap(Object.values);
}
