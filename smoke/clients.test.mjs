import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { client2, dsh, inspect, inspector, sdk1 } from "./support/clients.mjs";
import { assertJudgedBy, assertSynthetic, callEachTool, examples } from "./support/examples.mjs";
import { startProvider } from "./support/provider.mjs";
import { checkout, makeFolder } from "./support/sandbox.mjs";

const official = {
  "SDK 1.x": sdk1,
  "client 2.x with a handshake": client2({}, "2025-11-25"),
  "client 2.x negotiating": client2({ versionNegotiation: { mode: "auto" } }, "2026-07-28"),
  "client 2.x pinned to stateless": client2({ versionNegotiation: { mode: { pin: "2026-07-28" } } }, "2026-07-28"),
};

for (const [name, connect] of Object.entries({ ...official, Inspector: inspector, "DSH's client": dsh })) {
  test(`${name} calls each tool on the mock`, async (t) => {
    assertSynthetic(await callEachTool(await connect(t, {})));
  });

  test(`${name} calls each tool over HTTPS`, async (t) => {
    const provider = await startProvider(t);
    assertJudgedBy(provider, await callEachTool(await connect(t, { env: provider.env })));
  });
}

for (const [name, connect] of Object.entries({ ...official, "DSH's client": dsh })) {
  test(`${name} shows a refused key as a tool error`, async (t) => {
    const provider = await startProvider(t);
    const session = await connect(t, { env: { ...provider.env, TYPESAFE_API_KEY: "not-the-right-one" } });
    const { isError, content } = await session.call("jev_ask", examples.jev_ask);
    assert.equal(isError, true);
    assert.match(content[0].text, /401/);
  });
}

for (const [name, connect] of Object.entries(official)) {
  test(`${name} reads the skill`, async (t) => {
    const { client } = await connect(t, {});
    const { resources } = await client.listResources();
    const { contents } = await client.readResource({ uri: resources[0].uri });
    assert.equal(contents[0].text, readFileSync(join(checkout, "protocol/SKILL.md"), "utf8"));
  });
}

for (const era of ["legacy", "modern"]) {
  for (const files of [false, true]) {
    test(`the Inspector's strict lint is silent: ${era} era, files ${files ? "on" : "off"}`, async () => {
      const env = files ? { JEV_FILE_ROOTS: makeFolder() } : {};
      const { result, stderr } = await inspect(env, ["--method", "tools/list", "--strict", "--protocol-era", era]);
      const rank = result.tools.find((tool) => tool.name === "jev_rank");
      assert.equal("paths" in rank.inputSchema.properties, files);
      // Warnings leave the exit status at 0.
      assert.equal(stderr.replace(/^\[jevcore\].*$/gm, "").trim(), "");
    });
  }
}
