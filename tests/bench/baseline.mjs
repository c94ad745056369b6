// The smallest server on the official SDK that forwards a call. It checks and redacts nothing.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "baseline", version: "1" });
const inputSchema = { state: z.string(), questions: z.record(z.any()) };

server.registerTool("jev_ask", { inputSchema }, async ({ state, questions }) => {
  const response = await fetch(`${process.env.TYPESAFE_BASE_URL}/v1/systemone`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${process.env.TYPESAFE_API_KEY}` },
    body: JSON.stringify({ model: "jev-latest", state, questions }),
  });
  return { content: [{ type: "text", text: await response.text() }] };
});

await server.connect(new StdioServerTransport());
