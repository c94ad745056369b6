// The binary under test, and scratch space for it.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const checkout = resolve(import.meta.dirname, "../..");
export const binary = process.env.SMOKE_BINARY ?? join(checkout, "build/release/jevcore-mcp");

// Some clients pass their environment on, and a developer's own settings must not reach a test.
for (const name of Object.keys(process.env)) {
  if (/^(JEV|TYPESAFE|OPENROUTER|OPENAI|DEEPSEEK|DSH)_/.test(name)) delete process.env[name];
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "jevcore-smoke-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder outside the checkout, holding `files` (path to text). */
export function makeFolder(files = {}) {
  const folder = mkdtempSync(join(scratch, "folder-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Runs a program with little but `env` in its environment. Any exit status resolves. */
export function run(program, args, { env = {}, input = "", cwd = scratch } = {}) {
  const options = { cwd, env: { PATH: process.env.PATH, HOME: scratch, ...env } };
  return new Promise((done, fail) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (error && !Number.isInteger(error.code)) fail(error);
      else done({ status: error?.code ?? 0, stdout, stderr });
    });
    // A program need not read its input.
    child.stdin.on("error", () => {}).end(input);
  });
}

/** The stdout of a program that must succeed. */
export async function outputOf(program, args, options) {
  const { status, stdout, stderr } = await run(program, args, options);
  if (status !== 0) throw new Error(`${program} exited with ${status}:\n${stderr}${stdout}`);
  return stdout;
}
