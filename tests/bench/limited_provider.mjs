// Usage: node limited_provider.mjs DELAY_MS [REQUESTS_A_MINUTE TOKENS_A_SECOND]
// A System One stand-in that counts what it is sent, and refuses what passes its limits. It prints
// its port and serves until its input closes. A GET gives the counts, and starts them again.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

const [delayMs, requestsAMinute = Infinity, tokensASecond = Infinity] = process.argv.slice(2).map(Number);

/** It holds one second's allowance. */
function bucket(rate) {
  let [level, filledAt] = [rate, performance.now()];
  return {
    has(amount) {
      const now = performance.now();
      [level, filledAt] = [Math.min(rate, level + (rate * (now - filledAt + 1e-6)) / 1000), now];
      return level >= amount;
    },
    take: (amount) => (level -= amount),
  };
}

const [requests, tokens] = [bucket(requestsAMinute / 60), bucket(tokensASecond)];
const noCounts = () => ({ requests: 0, tokens: 0, refused: 0 });
let counts = noCounts();

const server = createServer(async (request, response) => {
  const send = (status, body) => response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  if (request.method === "GET") {
    send(200, counts);
    counts = noCounts();
    return;
  }
  const body = await text(request);
  const cost = 261 + Math.ceil(body.length / 4);
  if (!requests.has(1) || !tokens.has(cost)) {
    counts.refused++;
    send(429, { detail: "slow down" });
    return;
  }
  requests.take(1);
  tokens.take(cost);
  counts.requests++;
  counts.tokens += cost;
  const waited = setTimeout(delayMs);
  const answers = Object.keys(JSON.parse(body).questions).map((id) => [id, { type: "noul", noul: 0.03 }]);
  await waited;
  send(200, { model: "jev-1.13.0", answers: Object.fromEntries(answers), usage: { input_tokens: cost, output_tokens: 5 } });
});
server.keepAliveTimeout = 0;
server.listen({ port: 0, host: "127.0.0.1", backlog: 256 }, () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
