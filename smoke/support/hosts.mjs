// What the hosts' own packages say, from the copies that smoke/run unpacks.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { binary, checkout, makeFolder, outputOf } from "./sandbox.mjs";

const unpacked = join(checkout, "build/hosts");
const claude = join(unpacked, "@anthropic-ai/claude-agent-sdk");
const gemini = join(unpacked, "@google/gemini-cli-core/dist/src");

export const dshHooks = await import(join(unpacked, "@deepseek-ai/dsh-hook-protocol/lib/index.js"));

/** Collects values, each with the published type that it must have, for one run of tsc. */
export class TypeCheck {
  #lines = [
    `import type * as claude from ${JSON.stringify(join(claude, "sdk.js"))};`,
    `import type * as claudeTools from ${JSON.stringify(join(claude, "sdk-tools.js"))};`,
    `import type * as gemini from ${JSON.stringify(join(gemini, "hooks/types.js"))};`,
    // JSON has an enum's values as strings.
    "type GeminiHook = Omit<gemini.CommandHookConfig, 'type'> & { type: `${gemini.HookType.Command}` };",
    "type GeminiHooks = { [event in `${gemini.HookEventName}`]?: " +
      "(Omit<gemini.HookDefinition, 'hooks'> & { hooks: GeminiHook[] })[] };",
  ];

  add(type, value) {
    this.#lines.push(`(${JSON.stringify(value)}) satisfies ${type};`);
  }

  /** Throws, quoting the compiler, if a value does not fit. */
  async run() {
    // An import that failed to resolve would accept anything.
    const canaries = ["claude.SyncHookJSONOutput", "claude.Settings['hooks']", "gemini.HookOutput", "GeminiHooks"];
    const refused = canaries.map((type) => `// @ts-expect-error\n({ notAField: 1 }) satisfies ${type};`);
    const cwd = makeFolder({ "values.ts": [...this.#lines, ...refused].join("\n") });
    const options = "--noEmit --strict --skipLibCheck --pretty --lib es2022 --module preserve".split(" ");
    await outputOf(join(checkout, "smoke/node_modules/.bin/tsc"), [...options, "values.ts"], { cwd });
  }
}

/** A copy of the binary, and an env file with `settings`, where careless quoting loses them. */
export function installAwkwardly(settings) {
  const name = `Zoë's "tools" $HOME \`x\` #1: a\\b & 工具`;
  const lines = Object.entries(settings).map(([variable, value]) => `${variable}=${value}\n`);
  const folder = join(makeFolder({ [`${name}/jev.env`]: lines.join("") }), name);
  const [program, envFile] = [join(folder, "jevcore-mcp"), join(folder, "jev.env")];
  copyFileSync(binary, program);
  return { program, envFile };
}
