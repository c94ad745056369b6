// The real clients, behind one shape. Each takes a test and `{command, args, env}`, and gives
// `{tools, call(name, arguments)}`, where a call gives an MCP tool result.
import assert from "node:assert/strict";
import { join } from "node:path";
import { binary, checkout, run } from "./sandbox.mjs";

async function connect(t, client, transport) {
  await client.connect(transport);
  t.after(() => client.close());
  const { tools } = await client.listTools();
  return { client, tools, call: (name, args) => client.callTool({ name, arguments: args }) };
}

const clientInfo = { name: "smoke", version: "1" };
const launch = (server) => ({ command: binary, stderr: "ignore", ...server });

export async function sdk1(t, server) {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  return connect(t, new Client(clientInfo), new StdioClientTransport(launch(server)));
}

export const client2 = (options, revision) => async (t, server) => {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const session = await connect(t, new Client(clientInfo, options), new StdioClientTransport(launch(server)));
  assert.equal(session.client.getNegotiatedProtocolVersion(), revision);
  return session;
};

/** One run of the Inspector's command line, which starts a server of its own. */
export async function inspect(env, args) {
  const program = join(checkout, "smoke/node_modules/.bin/mcp-inspector");
  const settings = Object.entries(env).flatMap(([name, value]) => ["-e", `${name}=${value}`]);
  const { status, stdout, stderr } = await run(program, ["--cli", binary, ...settings, ...args]);
  assert.equal(status, 0, stderr);
  return { result: JSON.parse(stdout), stderr };
}

export async function inspector(t, { env = {} }) {
  const { result } = await inspect(env, ["--method", "tools/list"]);
  const call = async (name, args) => {
    const tool = ["--tool-name", name, "--tool-args-json", JSON.stringify(args)];
    return (await inspect(env, ["--method", "tools/call", ...tool])).result;
  };
  return { tools: result.tools, call };
}

/** DeepSeek Harness's client in its own tool registry. `config` is that of a DSH patch. */
export async function dsh(t, config) {
  const { Context } = await import("@deepseek-ai/cordis");
  const context = new Context();
  await context.plugin((await import("@deepseek-ai/dsh-system-prompt")).default);
  await context.plugin((await import("@deepseek-ai/dsh-tools")).default);
  const defaults = { serverName: "jev", transport: "stdio", command: binary, failOnStartupError: true };
  const client = await context.plugin(await import("@deepseek-ai/dsh-mcp-client"), { ...defaults, ...config });
  t.after(() => client.dispose());

  const prefix = "mcp__jev__";
  const tools = context.tools.schemas().map(({ name }) => ({
    name: name.replace(prefix, ""),
    // DSH drops an output schema that goes beyond its subset, leaving this empty.
    outputSchema: context.tools.get(name).output.schema.properties.structuredContent,
  }));
  const call = async (name, args) => {
    const request = { callId: name, name: prefix + name, arguments: args, signal: t.signal };
    const { isError, content, value } = await context.tools.execute(request);
    return { isError, content, structuredContent: value?.structuredContent };
  };
  return { tools, call };
}
