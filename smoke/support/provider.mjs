// A System One provider on loopback, over HTTPS, under a CA made for this process.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { matchWords } from "./judge.mjs";
import { makeFolder } from "./sandbox.mjs";

export const providerModel = "jev-stand-in";

const certificates = makeFolder();

function makeCertificate(name, options) {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
  const files = `-subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
  const args = `${request} ${files} ${options}`.trim().split(" ");
  execFileSync("openssl", args, { cwd: certificates, stdio: "pipe" });
}

makeCertificate("ca", "");
makeCertificate(
  "server",
  "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
);

/** Thrown by a judge to fail the whole request. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

function replyTo({ state, questions }, judge, extraUsage) {
  const answers = Object.entries(questions).map(([id, question]) => [id, judge({ id, question, state })]);
  const usage = { input_tokens: 100, output_tokens: 5, ...extraUsage };
  return { model: providerModel, answers: Object.fromEntries(answers), usage };
}

/**
 * Serves until test `t` ends. `judge` gives each question's answer, or undefined for none.
 * Returns the settings that lead to it, and the bodies that it has received.
 */
export async function startProvider(t, { judge = matchWords, usage = {} } = {}) {
  const key = randomUUID();
  const requests = [];
  const tls = {
    key: readFileSync(join(certificates, "server.key")),
    cert: readFileSync(join(certificates, "server.pem")),
    allowHTTP1: true,
  };
  const server = createSecureServer(tls, async (request, response) => {
    const send = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const body = await json(request);
    requests.push(body);
    try {
      if (request.url !== "/v1/systemone") throw new Refusal(404, "Not found");
      if (request.headers.authorization !== `Bearer ${key}`) throw new Refusal(401, "Wrong key");
      send(200, replyTo(body, judge, usage));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      send(error.status, { detail: error.message });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => void server.close());

  const url = `https://127.0.0.1:${server.address().port}`;
  const env = { TYPESAFE_API_KEY: key, TYPESAFE_BASE_URL: url, SSL_CERT_FILE: join(certificates, "ca.pem") };
  return { url, key, env, requests };
}
