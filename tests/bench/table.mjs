const digits = (value, count = 3) => value.toLocaleString("en-US", { maximumSignificantDigits: count });

export const ms = (value) => `${digits(value, value < 1000 ? 3 : 4)} ms`;
export const microseconds = (valueMs) => `${digits(valueMs * 1000)} µs`;
export const megabytes = (bytes) => `${digits(bytes / 1e6)} MB`;
export const perSecond = (value) => `${digits(value)}/s`;

const shown = (ratio, words) => `${digits(ratio)} ${words}`;
export const noTarget = (ratio, words) => ({ ratio: shown(ratio, words) });
export const atLeast = (target, ratio, words) => ({ ...noTarget(ratio, words), target: `≥ ${target}`, met: ratio >= target });
export const atMost = (target, ratio, words) => ({ ...noTarget(ratio, words), target: `≤ ${target}`, met: ratio <= target });

const line = (cells) => `| ${cells.join(" | ")} |`;
const columns = ["Measure", "jevcore-mcp", "Node baseline", "Peer (jev-mcp 0.5.0 unless named)", "Floor or limit", "Ratio", "Target"];

export const heading = `${line(columns)}\n${"|---".repeat(columns.length)}|`;

export function format({ measure, jevcore, baseline, peer, bound, ratio, target }) {
  return line([measure, jevcore, baseline, peer, bound, ratio, target]);
}
