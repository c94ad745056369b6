// Every shape of result, held to its output schema by resultOf.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { dsh, sdk1 } from "./support/clients.mjs";
import { examples, questions } from "./support/examples.mjs";
import { candidateOf, claimOf, matchWords, noul } from "./support/judge.mjs";
import { Refusal, startProvider } from "./support/provider.mjs";
import { resultOf } from "./support/results.mjs";
import { makeFolder } from "./support/sandbox.mjs";

/** Misbehaves where the subject asks it to. */
function unreliableJudge(asked) {
  const subject = JSON.stringify(candidateOf(asked.question, asked.state) ?? asked.state) + claimOf(asked.question, asked.state);
  if (subject.includes("REFUSE")) throw new Refusal(422, "Unprocessable");
  if (subject.includes("GARBLE")) return noul(7);
  if (subject.includes("OMIT")) return undefined;
  if (subject.includes("TERSE")) return { type: "choice", choice: "other" };
  return matchWords(asked);
}

const filler = "Nothing of note happened on this day.\n".repeat(600);
const root = makeFolder({
  "notes/parcels.md": `${filler}Parcel tracking is explained here.\n`,
  "notes/garbled.md": "GARBLE",
  "notes/image.bin": "\0\x01\x02",
  "tickets.jsonl": '{"text":"billing, today"}\n{"text":"shipping"}\n',
  "tickets.csv": "ticket,text\nT-1,billing\nT-2,shipping\n",
  "diary.txt": `the shop is open\n${filler}the shop is not open\n`,
});

const cases = {
  "invalid and missing answers": async (call) => {
    for (const [state, status] of [["GARBLE", "invalid"], ["OMIT", "missing"]]) {
      const { answers, incomplete } = await call("jev_ask", { state, questions });
      assert.deepEqual(Object.values(answers).map((answer) => answer.status), [status, status, status]);
      assert.equal(incomplete, 3);
    }
  },
  "a choice without probabilities": async (call) => {
    const { answers } = await call("jev_ask", { state: "TERSE", questions: { team: questions.team } });
    assert.deepEqual([answers.team.choice, answers.team.status], ["other", "undecided"]);
  },
  "structured levels in a legend": async (call) => {
    const tone = { ...questions.tone, criteria: [{ mood: "calm" }, ["very", "upset"]] };
    const { answers } = await call("jev_ask", { state: { mood: "calm" }, questions: { tone } });
    assert.deepEqual(answers.tone.legend, { ...tone.criteria });
  },
  "a cost, a redaction and a cached reply": async (call) => {
    const args = { state: { password: randomUUID() }, questions };
    const first = await call("jev_ask", args);
    assert.equal(first.usage.costUsd, 0.25);
    assert.deepEqual(Object.values(first.egress.redactions), [1]);
    assert.equal((await call("jev_ask", args)).egress.cached, 1);
  },
  "items, some of which fail": async (call) => {
    const items = ["calm, billing, today", "REFUSE", "GARBLE", filler];
    const { results, incomplete } = await call("jev_ask", { items, questions });
    assert.deepEqual(results[0].answers, { urgent: 0.97, team: "billing", tone: 0 });
    assert.match(results[1].error, /422/);
    assert.deepEqual(results[2].answers, { urgent: null, team: null, tone: null });
    assert.match(results[3].error, /JEV_MAX_STATE_CHARS/);
    assert.equal(incomplete, 3);
  },
  "items from a file": async (call) => {
    const { results } = await call("jev_ask", { items_path: "tickets.jsonl", questions });
    assert.deepEqual(results.map((row) => row.answers.team), ["billing", "shipping"]);
  },
  "a ranking in pages": async (call) => {
    const args = { query: "parcel", candidates: Array.from({ length: 2000 }, (_, n) => `text ${n}`), top: 2000 };
    const first = await call("jev_rank", args);
    const second = await call("jev_rank", { ...args, offset: first.nextOffset });
    assert.deepEqual([second.ranking[0].index, second.egress.requests], [first.ranking.length, 0]);
  },
  "no candidates": async (call) => {
    const { total, ranking } = await call("jev_rank", { query: "parcel", candidates: [] });
    assert.deepEqual([total, ranking], [0, []]);
  },
  "candidates, some of which fail": async (call) => {
    const candidates = ["REFUSE", "a parcel", "OMIT", filler];
    const { ranking, failed } = await call("jev_rank", { query: "parcel", candidates, isolate: true });
    assert.deepEqual(ranking.map((entry) => entry.index), [1, 3]);
    assert.deepEqual(failed.flatMap((group) => group.indexes).sort(), [0, 2]);
  },
  "paths, with one failed and one skipped": async (call) => {
    const { ranking, failed, skipped } = await call("jev_rank", { query: "parcel tracking", paths: ["notes"] });
    assert.match(ranking[0].path, /parcels\.md$/);
    assert.deepEqual([ranking[0].lines[1], failed.length, skipped], [601, 1, 1]);
  },
  "an unknown verdict": async (call) => {
    assert.equal((await call("jev_check", { ...examples.jev_check, evidence: "OMIT" })).verdict, "unknown");
  },
  "passages of a file": async (call) => {
    const { verdict, passages } = await call("jev_check", { claim: "the shop is open", evidence_path: "diary.txt" });
    assert.equal(verdict, "conflicted");
    assert.deepEqual(passages.map((passage) => passage.verdict), ["supported", "contradicted"]);
  },
  "named rows of a sheet, filtered": async (call) => {
    const args = { items_path: "tickets.csv", columns: ["text"], id: "ticket", where: { team: "shipping" }, questions };
    const { summary, results } = await call("jev_ask", args);
    assert.deepEqual([summary.team.billing, results.map(({ id, line }) => [id, line])], [1, [["T-2", 3]]]);
  },
  "evidence in several files, with one skipped": async (call) => {
    const args = { claim: "tracking is explained", evidence_path: ["notes", "diary.txt"] };
    const { passages, skippedBy } = await call("jev_check", args);
    assert.deepEqual([passages[0].path, skippedBy[0].paths], ["notes/parcels.md", ["notes/image.bin"]]);
    assert.match(passages[0].quote, /Parcel tracking/);
  },
  "claims, some of which fail": async (call) => {
    const claims = ["the sky is blue", "it is OMIT", "it is GARBLE", "the sea is calm"];
    const { results, incomplete } = await call("jev_check", { claims, evidence: `${filler}the sky is blue` });
    assert.deepEqual(results.map((row) => row.verdict), ["supported", "unknown", "unknown", "insufficient"]);
    assert.equal(incomplete, 2);
  },
};

// Each of these clients also validates results, with a validator of its own.
for (const [name, connect] of Object.entries({ "SDK 1.x": sdk1, "DSH's client": dsh })) {
  test(`results fit their schemas through ${name}`, async (t) => {
    const provider = await startProvider(t, { judge: unreliableJudge, usage: { cost: 0.25 } });
    const session = await connect(t, { env: { ...provider.env, JEV_FILE_ROOTS: root } });
    for (const [shape, check] of Object.entries(cases)) {
      await t.test(shape, () => check((tool, args) => resultOf(session, tool, args)));
    }
  });
}
