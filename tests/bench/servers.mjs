// The servers under measurement: how each is started and asked, and what its success looks like.
import assert from "node:assert/strict";
import { join } from "node:path";
import { drive } from "./harness.mjs";
import { callText } from "./text.mjs";

/** The provider's answer to everything. */
export const noul = 0.03;
export const questions = { urgent: { type: "noul", instructions: "Does this need an answer today?" } };

export const jevcore = {
  command: [process.env.BENCH_BINARY],
  call: () => toolCall("jev_ask", { state: callText(), questions }),
  check({ answers, egress }) {
    assert.equal(answers.urgent.noul, noul);
    assert.deepEqual([egress.requests, egress.cached, Object.values(egress.redactions)], [1, 0, [1]]);
  },
};

export const baseline = {
  command: [process.execPath, join(import.meta.dirname, "baseline.mjs")],
  call: jevcore.call,
  check: ({ answers }) => assert.equal(answers.urgent.noul, noul),
};

// It has no tool that takes the caller's own question. This one makes one request about one text.
export const peer = {
  command: [process.execPath, join(import.meta.dirname, "node_modules/.bin/jev-mcp")],
  env: { JEV_PROVIDER: "typesafe" },
  call: () => toolCall("jev_screen", { text: callText() }),
  check: ({ probabilities }) => assert.equal(probabilities.injection, noul),
};

let lastId = 0;
const request = (method, params) => ({ jsonrpc: "2.0", id: ++lastId, method, params });

export const toolCall = (name, args) => request("tools/call", { name, arguments: args });

export const initialize = request("initialize", {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "bench", version: "1" },
});

function resultOf({ result, error }) {
  assert.ok(result && !result.isError, JSON.stringify(error ?? result)?.slice(0, 500));
  return JSON.parse(result.content[0].text);
}

/**
 * Opens a session as a host does, then plays `phases` of tool calls, none of which may fail.
 * Returns the readings at the first reply, when idle and for each phase, and the calls' results.
 */
export function session(server, env, phases = []) {
  const opening = [
    { messages: [initialize] },
    { messages: [{ jsonrpc: "2.0", method: "notifications/initialized" }, request("tools/list")] },
  ];
  const { readings, output } = drive(server.command, { ...env, ...server.env }, [...opening, ...phases]);
  const [greeting, listing, ...replies] = output;
  assert.ok(greeting.result.serverInfo && listing.result.tools.length > 0);
  assert.deepEqual(
    replies.map(({ id }) => id).sort(),
    phases.flatMap(({ messages }) => messages.map(({ id }) => id)).sort(),
  );
  const [start, idle, ...rest] = readings;
  return { start, idle, readings: rest, results: replies.map(resultOf) };
}
