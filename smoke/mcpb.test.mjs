// The Claude Desktop extension, unpacked and configured by Anthropic's own library.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { getMcpConfigForManifest, unpackExtension } from "@anthropic-ai/mcpb";
import { sdk1 } from "./support/clients.mjs";
import { assertJudgedBy, assertSynthetic, callEachTool } from "./support/examples.mjs";
import { startProvider } from "./support/provider.mjs";
import { resultOf } from "./support/results.mjs";
import { binary, checkout, makeFolder, outputOf } from "./support/sandbox.mjs";

const mcpbPath = join(makeFolder(), "jevcore.mcpb");
const extensionPath = join(makeFolder(), "Claude Extensions");
await outputOf(join(checkout, "conan/mcpb"), [binary, mcpbPath]);
assert.ok(await unpackExtension({ mcpbPath, outputDir: extensionPath, silent: true }));
const manifest = JSON.parse(readFileSync(join(extensionPath, "manifest.json"), "utf8"));

async function enable(t, userConfig, inherited = {}) {
  const server = await getMcpConfigForManifest({ manifest, extensionPath, userConfig, pathSeparator: "/" });
  assert.ok(server.command.startsWith(extensionPath));
  return sdk1(t, { ...server, env: { ...inherited, ...server.env } });
}

test("the extension answers on the mock with nothing filled in", async (t) => {
  const session = await enable(t, {});
  assertSynthetic(await callEachTool(session));
  assert.equal(manifest.version, session.client.getServerVersion().version);
  assert.deepEqual(manifest.tools.map((tool) => tool.name), session.tools.map((tool) => tool.name));
});

test("the extension passes on a TypeSafe key, a gateway and a folder", async (t) => {
  const provider = await startProvider(t);
  const file_root = makeFolder({ "hours.txt": "the shop is open" });
  const settings = { typesafe_api_key: provider.key, typesafe_base_url: provider.url, file_root };
  const session = await enable(t, settings, { SSL_CERT_FILE: provider.env.SSL_CERT_FILE });
  assertJudgedBy(provider, await callEachTool(session));
  const { verdict } = await resultOf(session, "jev_check", { claim: "the shop is open", evidence_path: "hours.txt" });
  assert.equal(verdict, "supported");
});

test("the extension passes on an OpenRouter key", async (t) => {
  const provider = await startProvider(t);
  const inherited = { OPENROUTER_BASE_URL: provider.url, SSL_CERT_FILE: provider.env.SSL_CERT_FILE };
  const session = await enable(t, { openrouter_api_key: provider.key }, inherited);
  assertJudgedBy(provider, await callEachTool(session), "openrouter");
});

test("the extension's keys are stored as secrets", () => {
  const sensitive = Object.keys(manifest.user_config).filter((name) => manifest.user_config[name].sensitive);
  assert.deepEqual(sensitive, ["typesafe_api_key", "openrouter_api_key"]);
});
