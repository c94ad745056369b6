// A scripted chat model on loopback, streaming OpenAI-style events.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const closingWords = "The script is over.";

function nextTurn(calls, { tools, messages }) {
  const done = messages.filter((message) => message.role === "tool").length;
  // A request without tools asks for the session's title.
  if (!tools?.length || done === calls.length) return { delta: { content: closingWords }, finish_reason: "stop" };
  const [name, args] = calls[done];
  const call = { index: 0, id: `call_${done}`, type: "function", function: { name, arguments: JSON.stringify(args) } };
  return { delta: { tool_calls: [call] }, finish_reason: "tool_calls" };
}

/** Makes each of `calls` (`[tool, arguments]`) in turn, until test `t` ends. */
export async function startModel(t, calls) {
  const turns = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    if (body.tools?.length) turns.push(body);
    const event = { choices: [{ index: 0, ...nextTurn(calls, body) }] };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify(event)}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, turns };
}
