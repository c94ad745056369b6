// The openai route, held to the official SDK: its types, and the request that it makes.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { binary, checkout, makeFolder, outputOf, run } from "./support/sandbox.mjs";

const sdk = join(checkout, "build/hosts/openai");
const { default: OpenAI } = await import(join(sdk, "index.mjs"));

const questions = {
  urgent: { type: "noul", instructions: "Urgent?", boundary: { true: "Today.", false: "Later." } },
  team: { type: "choice", instructions: { ask: "Which team?" }, criteria: { tech: "Bugs", billing: null } },
  mood: { type: "score", instructions: "How cross?", criteria: ["calm", "furious"] },
  rude: { type: "noul", instructions: "Rude?" },
};

const decision = {
  model: "gpt-6-luna",
  answers: [
    { type: "predicate", name: "urgent", probability: 0.9 },
    {
      type: "choice",
      name: "team",
      choice: "billing",
      confidence: 0.9,
      probabilities: [
        { value: "tech", probability: 0.05 },
        { value: "billing", probability: 0.95 },
      ],
    },
    {
      type: "score",
      name: null,
      score: 0.25,
      confidence: 0.5,
      probabilities: [
        { value: 0, label: "calm", probability: 0.75 },
        { value: 1, label: "furious", probability: 0.25 },
      ],
    },
    { type: "refusal", name: "rude" },
  ],
  usage: {
    input_tokens: 70,
    input_tokens_details: { cache_write_tokens: 0, cached_tokens: 0 },
    output_tokens: 0,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: 70,
  },
};

async function requireTypes(request) {
  const values = [
    `import type { Decision, DecisionCreateParams } from ${JSON.stringify(join(sdk, "resources/decisions.js"))};`,
    `(${JSON.stringify(request)}) satisfies DecisionCreateParams;`,
    `(${JSON.stringify(decision)}) satisfies Decision;`,
    // An import that failed to resolve would accept anything.
    `// @ts-expect-error\n(${JSON.stringify({ ...request, state: "" })}) satisfies DecisionCreateParams;`,
  ];
  const options = "--noEmit --strict --skipLibCheck --pretty --lib es2022 --module preserve".split(" ");
  const cwd = makeFolder({ "values.ts": values.join("\n") });
  await outputOf(join(checkout, "smoke/node_modules/.bin/tsc"), [...options, "values.ts"], { cwd });
}

test("the SDK sends what we send, and we read what its types describe", async (t) => {
  const received = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    received.push({ method, url, key: headers.authorization, type: headers["content-type"], body: await json(request) });
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(decision));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => void server.close());
  const [apiKey, baseURL] = [randomUUID(), `http://127.0.0.1:${server.address().port}/v1`];

  const cwd = makeFolder({ "q.json": JSON.stringify(questions), "state.json": '{"body": "Charged twice."}' });
  const env = { JEV_PROVIDER: "openai", OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseURL };
  const args = ["ask", "--questions", "q.json", "--state", "state.json", "--json"];
  const { answers, usage } = JSON.parse((await run(binary, args, { env, cwd })).stdout);
  await new OpenAI({ apiKey, baseURL }).decisions.create(received[0].body);

  assert.deepEqual(received[0], received[1]);
  await requireTypes(received[0].body);
  assert.deepEqual(
    [answers.urgent.noul, answers.team.choice, answers.mood.score, answers.rude.status, usage.inputTokens],
    [0.9, "billing", 0.25, "missing", 70],
  );
});
