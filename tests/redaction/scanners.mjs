// Each scanner takes texts and gives, for each, its hits as [begin, end, rule] in string indices.
import { execFileSync } from "node:child_process";

import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";

// It would keep a record of every rule on every text.
secretLintProfiler.setEnabled(false);

export const jevcore = (program) => async (texts) => {
  const input = texts.map((text) => `${text}\0`).join("");
  const lines = execFileSync(program, { input, maxBuffer: Infinity, encoding: "utf8" }).split("\n");
  return texts.map((text, n) => {
    const bytes = Buffer.from(text);
    const index = (offset) => bytes.toString("utf8", 0, offset).length;
    return JSON.parse(lines[n]).map(([begin, end, rule]) => [index(begin), index(end), rule]);
  });
};

export async function secretlint(texts) {
  const config = { rules: [{ id: "@secretlint/secretlint-rule-preset-recommend", rule: creator }] };
  const hits = [];
  for (const content of texts) {
    const source = { content, filePath: "text.txt", contentType: "text" };
    const { messages } = await lintSource({ source, options: { config } });
    hits.push(messages.map(({ range, ruleId }) => [...range, ruleId]));
  }
  return hits;
}
