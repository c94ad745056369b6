// Input that is the same on every run, and never repeats, so that no cache can answer a call.
const lines = [
  (n) => `The customer on ticket ${n} was charged twice and asks for a refund before the end of the month.`,
  (n) => `2026-03-14T09:26:53Z WARN worker-${n % 16} upstream timed out after ${n % 900} ms, retrying`,
  (n) => `  const session = await store.find({ id: ${n}, "state": "open" }); // the token expires in an hour`,
  (n) => `Release ${n} moves the key rotation job to the new queue; see https://example.com/notes/${n}.`,
  (n) => `They could not reset their password, since the confirmation mail for account ${n} never arrived.`,
  (n) => `第 ${n} 号订单已经发货，但是物流信息三天没有更新。`,
  (n) => `We looked at ${n} orders from last week, and most of the delays began in the same warehouse.`,
];

let serial = 1000;

/** Prose, logs, code and Chinese, with words that make a redactor look twice. */
export function textOf(characters) {
  let text = "";
  while (text.length < characters) text += `${lines[++serial % lines.length](serial)}\n`;
  return text.slice(0, characters);
}

/** About 2 KB, with one secret to redact. */
export const callText = () => `export GITHUB_TOKEN=${["ghp", "x7Kq".repeat(9)].join("_")}\n${textOf(1850)}`;

export const candidatesOf = (count) => Array.from({ length: count }, () => textOf(500));
