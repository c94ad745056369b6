import { parseArgs } from "node:util";

import { measurePlanted } from "./planted.mjs";
import { jevcore, secretlint } from "./scanners.mjs";
import { measureTree } from "./trees.mjs";

const { values } = parseArgs({
  options: {
    program: { type: "string" },
    set: { type: "string", multiple: true, default: [] },
    tree: { type: "string", multiple: true, default: [] },
    secretlint: { type: "boolean" },
    show: { type: "boolean" },
  },
});

const scanners = { jevcore: jevcore(values.program), ...(values.secretlint && { secretlint }) };
const show = (finding) => values.show && console.log(JSON.stringify(finding));

async function report(subjects, measure) {
  const rows = {};
  for (const subject of subjects) {
    for (const [name, scan] of Object.entries(scanners)) {
      rows[`${subject}, ${name}`] = await measure(subject, scan, name === "jevcore" ? show : () => {});
    }
  }
  if (subjects.length > 0) console.table(rows);
}

const nothingChosen = values.set.length + values.tree.length === 0;
await report(nothingChosen ? ["a", "b", "c"] : values.set, measurePlanted);
await report(values.tree, measureTree);
