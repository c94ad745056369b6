// The whole dsh CLI, headless. Results are read where the model reads them.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertJudgedBy, assertSynthetic, examples } from "../support/examples.mjs";
import { startProvider } from "../support/provider.mjs";
import { binary, checkout, makeFolder, outputOf } from "../support/sandbox.mjs";
import { closingWords, startModel } from "./model.mjs";

/** A fresh DSH installation, as a function that runs `dsh`. */
function makeDsh() {
  const home = { DSH_HOME: join(makeFolder(), "dsh 主目录"), DSH_TELEMETRY_DISABLED: "1" };
  const program = join(import.meta.dirname, "node_modules/.bin/dsh");
  const cwd = makeFolder();
  return (args, env) => outputOf(program, args, { cwd, env: { ...home, ...env } });
}

async function addBundle(dsh, name) {
  const bundle = join(makeFolder(), name);
  await outputOf(join(checkout, "conan/dsh-bundle"), [binary, bundle]);
  await dsh(["plugin", "--profile", "headless", "add", "--offline", bundle], { npm_config_update_notifier: "false" });
  return bundle;
}

/** Runs one task in which the model makes `calls`, and gives its first request and their results. */
async function converse(t, dsh, calls, { env, options = [] } = {}) {
  const model = await startModel(t, calls);
  const toModel = { DEEPSEEK_API_KEY: "unused", DEEPSEEK_BASE_URL: model.url, DEEPSEEK_SEARCH_BASE_URL: model.url };
  const output = await dsh(["--profile", "headless", ...options, "go"], { ...toModel, ...env });
  assert.ok(output.includes(closingWords), output);
  const results = model.turns.at(-1).messages.filter((message) => message.role === "tool");
  return { opening: model.turns[0], results: results.map((message) => message.content) };
}

async function callEachTool(t, dsh, settings) {
  const calls = Object.entries(examples).map(([name, args]) => [`mcp__jev__${name}`, args]);
  const { results } = await converse(t, dsh, calls, settings);
  return Object.fromEntries(Object.keys(examples).map((name, n) => [name, JSON.parse(results[n])]));
}

test("the bundle, added as an archive", async (t) => {
  const dsh = makeDsh();
  rmSync(await addBundle(dsh, "bundle.tgz"));

  await t.test("answers on the mock without a key", async (t) => {
    assertSynthetic(await callEachTool(t, dsh));
  });

  await t.test("passes a TypeSafe key through", async (t) => {
    const provider = await startProvider(t);
    assertJudgedBy(provider, await callEachTool(t, dsh, { env: provider.env }));
  });

  await t.test("passes an OpenRouter key through", async (t) => {
    const provider = await startProvider(t);
    const { SSL_CERT_FILE } = provider.env;
    const env = { OPENROUTER_API_KEY: provider.key, OPENROUTER_BASE_URL: provider.url, SSL_CERT_FILE };
    assertJudgedBy(provider, await callEachTool(t, dsh, { env }), "openrouter");
  });

  await t.test("offers the skill, which loads whole", async (t) => {
    const [, header, body] = readFileSync(join(checkout, "protocol/SKILL.md"), "utf8").match(/^---\n(.*?)\n---\n(.*)/s);
    const name = header.match(/^name: (.+)$/m)[1];
    const { opening, results } = await converse(t, dsh, [["skill", { name }]]);
    assert.ok(JSON.stringify(opening.messages).includes(`\`${name}\``), "the model's catalogue lacks the skill");
    assert.ok(results[0].includes(body.trim()), results[0]);
  });
});

test("the bundle, added as a folder, answers", async (t) => {
  const dsh = makeDsh();
  await addBundle(dsh, "bundle");
  assertSynthetic(await callEachTool(t, dsh));
});

test("the patch from `config dsh` passes a key through, which DSH would otherwise withhold", async (t) => {
  const provider = await startProvider(t);
  const printed = await outputOf(binary, ["config", "dsh"]);
  const withoutKeys = printed.replace(/^ *(env|\w+_API_KEY):.*\n/gm, "");
  const patches = makeFolder({ "printed.yml": printed, "without-keys.yml": withoutKeys });
  const dsh = makeDsh();
  const callWith = (patch) => callEachTool(t, dsh, { env: provider.env, options: ["--patch", join(patches, patch)] });

  assertSynthetic(await callWith("without-keys.yml"));
  assertJudgedBy(provider, await callWith("printed.yml"));
});
