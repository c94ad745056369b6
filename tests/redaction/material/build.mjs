// Turns the templates and carriers of a set into cases.
import { createRandom } from "./random.mjs";
import { tokens } from "./tokens.mjs";
import { privateKey, values } from "./values.mjs";

const VALUE_SLOT = /\{\{(public )?(\w+)\}\}/g;
const KEY_SLOT = /^(.*)\{\{key (\w+) (\w+)\}\}(.*)$/m;
const KEY_JOINS = { escaped: "\\n", twiceEscaped: "\\\\n", crlf: "\r\n", spaces: " " };

const joinLines = (template) => [template].flat().join("\n");

function plantKey(r, template, secrets) {
  return template.replace(KEY_SLOT, (_, before, type, layout, after) => {
    const { body, lines } = privateKey(r, type);
    const cut = layout === "cut";
    const shown = cut ? body.slice(0, 4) : body;
    secrets.push(shown[0], shown[shown.length >> 1], shown.at(-1));
    if (layout in KEY_JOINS) return before + lines.join(KEY_JOINS[layout]) + after;
    return (cut ? [lines[0], ...shown] : lines).map((line) => before + line + after).join("\n");
  });
}

function fill(r, kind, template) {
  const secrets = [];
  const text = plantKey(r, joinLines(template), secrets).replace(VALUE_SLOT, (_, isPublic, name) => {
    const value = values[name](r);
    if (!isPublic) secrets.push(value);
    return value;
  });
  return { kind, text, secrets };
}

// Each format appears once a seed, so that tokens do not outweigh settings. The kind of carrier
// turns with the seed.
function carryTokens(r, seed, carriers) {
  const kinds = Object.keys(carriers);
  return tokens.map(({ service, make }, index) => {
    const kind = kinds[(index + seed) % kinds.length];
    const token = make(r);
    const text = joinLines(r.pick(carriers[kind])).replace("{{token}}", () => token.text);
    return { kind, service, text, secrets: [token.secret] };
  });
}

export function buildSet(name, templates, carriers) {
  return (seed) => {
    const r = createRandom(`${name}:${seed}`);
    const settings = Object.entries(templates).flatMap(([kind, list]) =>
      list.map((template) => fill(r, kind, template)),
    );
    return [...settings, ...carryTokens(r, seed, carriers)];
  };
}
