// The input schemas and the decoders are written separately, and must agree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sdk1 } from "./support/clients.mjs";
import { examples, questions } from "./support/examples.mjs";
import { schemaFault } from "./support/results.mjs";
import { makeFolder } from "./support/sandbox.mjs";

// An undefined argument is dropped on its way to JSON.
const vary = (tool) => (changes) => [tool, JSON.parse(JSON.stringify({ ...examples[tool], ...changes }))];
const [ask, rank, check] = ["jev_ask", "jev_rank", "jev_check"].map(vary);
const question = (type, rest) => ask({ questions: { q: { type, instructions: "Is it so?", ...rest } } });

const fileArguments = [
  ask({ state: undefined, items_path: "list.txt" }),
  rank({ candidates: undefined, paths: ["list.txt"] }),
  check({ evidence: undefined, evidence_path: "list.txt" }),
];

const good = [
  ask({ state: { nested: [1, null, true] } }),
  ask({ state: ["a", { b: 2 }] }),
  ask({ state: undefined, items: ["text", { an: "object" }] }),
  question("noul", { boundary: { true: "It is", false: "It is not" } }),
  question("noul", { criteria: { true: "It is" } }),
  question("noul", { instructions: { ask: "Is it so?" } }),
  question("noul", { instructions: ["Is it so?", "Read it all."] }),
  question("choice", { criteria: ["a", "b"] }),
  question("choice", { criteria: { a: null, b: { means: "B" }, c: ["C"] } }),
  question("score", { criteria: { low: "Small", high: null } }),
  question("score", { criteria: [{ level: "low" }, "high"] }),
  rank({ candidates: [] }),
  rank({ criterion: "Is it about parcels?", top: 1, isolate: true }),
  check({ claim: undefined, claims: ["one", "two"] }),
  ...fileArguments,
];

const bad = [
  ask({ questions: undefined }),
  ask({ questions: [questions.urgent] }),
  ask({ questions: { q: "Is it so?" } }),
  ask({ state: 7 }),
  ask({ state: undefined, items: [7] }),
  ask({ state: undefined, items_path: 7 }),
  ask({ model: "another" }),
  question("guess"),
  question(undefined),
  question("noul", { instructions: undefined }),
  question("noul", { instructions: 7 }),
  question("noul", { boundary: 7 }),
  question("noul", { hint: "unknown" }),
  question("choice", { criteria: 7 }),
  rank({ query: undefined }),
  rank({ query: ["parcel"] }),
  rank({ candidates: [7] }),
  rank({ candidates: { a: "b" } }),
  rank({ candidates: undefined, paths: [7] }),
  rank({ criterion: 7 }),
  rank({ top: 0 }),
  rank({ top: 1.5 }),
  rank({ isolate: 1 }),
  rank({ limit: 3 }),
  check({ claim: 7 }),
  check({ claim: undefined, claims: [7] }),
  check({ evidence: 7 }),
  check({ floor: 0.1 }),
];

// Hosts reject the schema keywords that could say these, so only the decoders refuse them.
const badBeyondTheSchema = [
  ask({ state: undefined }),
  ask({ items: ["both"] }),
  question("choice"),
  question("choice", { criteria: ["only one"] }),
  question("score", { criteria: [..."abcdefghijk"] }),
  rank({ candidates: undefined }),
  rank({ paths: ["list.txt"] }),
  check({ claim: undefined }),
  check({ claims: ["both"] }),
  check({ evidence: undefined }),
];

// The decoders forgive what some hosts do to good arguments.
const forgiven = [
  ask({ questions: JSON.stringify(questions) }),
  rank({ candidates: '["a","b"]', top: "1", isolate: "true" }),
  rank({ criterion: null, top: null }),
];

const withFiles = { JEV_FILE_ROOTS: makeFolder({ "list.txt": "one\ntwo\n" }) };

for (const [title, env, calls, expected] of [
  ["schemas and decoders accept good arguments", withFiles, good, { schema: true, decoder: true }],
  ["schemas and decoders refuse bad arguments", withFiles, bad, { schema: false, decoder: false }],
  ["neither knows file arguments without roots", {}, fileArguments, { schema: false, decoder: false }],
  ["decoders refuse what schemas cannot", withFiles, badBeyondTheSchema, { schema: true, decoder: false }],
  ["decoders forgive hosts' habits", withFiles, forgiven, { schema: false, decoder: true }],
]) {
  test(title, async (t) => {
    const session = await sdk1(t, { env });
    const disagreements = [];
    for (const [name, args] of calls) {
      const fault = schemaFault(session.tools.find((tool) => tool.name === name).inputSchema, args);
      const { isError, content } = await session.call(name, args);
      if (!fault !== expected.schema) disagreements.push(`${JSON.stringify(args)}: schema: ${fault ?? "accepted"}`);
      if (!isError !== expected.decoder) disagreements.push(`${JSON.stringify(args)}: decoder: ${content[0].text}`);
    }
    assert.deepEqual(disagreements, []);
  });
}
