// One call of each tool, and what must come back on each route.
import assert from "node:assert/strict";
import { providerModel } from "./provider.mjs";
import { resultOf } from "./results.mjs";

export const questions = {
  urgent: { type: "noul", instructions: "Does the ticket say 'today'?" },
  team: { type: "choice", instructions: "Which team?", criteria: { shipping: "Parcels", billing: null, other: null } },
  tone: { type: "score", instructions: "How upset is the customer?", criteria: ["calm", "annoyed", "furious"] },
};

export const examples = {
  jev_ask: { state: "I am annoyed: fix my billing today. 谢谢 🙏", questions },
  jev_rank: { query: "parcel tracking", candidates: ["Opening hours", "Tracking a parcel", "Returning a parcel"] },
  jev_check: { claim: "the shop is open", evidence: "On Sundays the shop is not open." },
};

export async function callEachTool(session) {
  assert.deepEqual(session.tools.map((tool) => tool.name).sort(), Object.keys(examples).sort());
  const results = {};
  for (const [name, args] of Object.entries(examples)) results[name] = await resultOf(session, name, args);
  return results;
}

export function assertSynthetic(results) {
  for (const { provider, warning, egress } of Object.values(results)) {
    assert.equal(provider, "mock");
    assert.match(warning, /synthetic/i);
    assert.deepEqual([egress.endpoint, egress.requests], ["none", 0]);
  }
  const statuses = Object.values(results.jev_ask.answers).map((answer) => answer.status);
  assert.deepEqual(statuses, ["undecided", "undecided", "undecided"]);
  assert.equal(results.jev_rank.ranking.length, 3);
  assert.match(results.jev_check.verdict, /^(insufficient|undecided)$/);
}

export function assertJudgedBy(provider, results, route = "live") {
  for (const result of Object.values(results)) {
    assert.deepEqual([result.provider, result.model, result.warning], [route, providerModel, undefined]);
    assert.deepEqual([result.egress.endpoint, result.egress.requests], [provider.url, 1]);
  }
  assert.equal(provider.requests.length, 3);
  assert.equal(provider.requests[0].state, examples.jev_ask.state);
  const { urgent, team, tone } = results.jev_ask.answers;
  assert.deepEqual([urgent.band, team.choice, tone.score], ["yes", "billing", 1]);
  assert.deepEqual(results.jev_rank.ranking.map((entry) => entry.index), [1, 2, 0]);
  assert.equal(results.jev_check.verdict, "contradicted");
}
