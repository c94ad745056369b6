// How many lines of ordinary files a scanner alters. Every hit counts, even a real example key,
// but pictures and other binary data are meant to go, and are counted apart.
import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const LARGEST_FILE = 1 << 20;
const FILES_A_BATCH = 500;

function readText(path) {
  const stored = readFileSync(path);
  const bytes = path.endsWith(".gz") ? gunzipSync(stored) : stored;
  const isText = bytes.length > 0 && bytes.length <= LARGEST_FILE && !bytes.includes(0) && isUtf8(bytes);
  return isText ? [{ path, text: bytes.toString() }] : [];
}

function* filesUnder(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) yield* filesUnder(join(folder, entry.name));
    if (entry.isFile()) yield join(folder, entry.name);
  }
}

const breaksIn = (text) => text.split("\n").length - 1;

const isBinary = ([, , rule]) => rule === "binary-data";

function alteredLines(text, hits) {
  const lines = new Set();
  for (const [begin, end] of hits) {
    const first = breaksIn(text.slice(0, begin));
    for (let n = breaksIn(text.slice(begin, end)); n >= 0; n--) lines.add(first + n);
  }
  return lines.size;
}

export async function measureTree(folder, scan, show) {
  const paths = [...filesUnder(folder)];
  const total = { lines: 0, altered: 0, binary: 0 };
  while (paths.length > 0) {
    const files = paths.splice(0, FILES_A_BATCH).flatMap(readText);
    const hits = await scan(files.map(({ text }) => text));
    files.forEach(({ path, text }, n) => {
      total.lines += breaksIn(text.trimEnd()) + 1;
      total.altered += alteredLines(text, hits[n].filter((hit) => !isBinary(hit)));
      total.binary += alteredLines(text, hits[n].filter(isBinary));
      for (const [begin, end, rule] of hits[n]) {
        const [before, after] = [text.slice(Math.max(0, begin - 60), begin), text.slice(end, end + 20)];
        show({ path, rule, text: `${before}«${text.slice(begin, end).slice(0, 80)}»${after}` });
      }
    });
  }
  return { ...total, "in 10,000": Number(((1e4 * total.altered) / total.lines).toFixed(2)) };
}
