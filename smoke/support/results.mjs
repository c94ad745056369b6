import assert from "node:assert/strict";
import Ajv from "ajv/dist/2020.js";

const ajv = new Ajv({ strict: true, allErrors: true });

/** Why `value` does not fit `schema`, or undefined if it does. */
export function schemaFault(schema, value) {
  return ajv.validate(schema, value) ? undefined : ajv.errorsText();
}

/** Calls a tool that must succeed, and holds its result to the tool's output schema. */
export async function resultOf(session, name, args) {
  const { isError, content, structuredContent } = await session.call(name, args);
  assert.ok(!isError, content[0].text);
  assert.deepEqual(JSON.parse(content[0].text), structuredContent);
  const { outputSchema } = session.tools.find((tool) => tool.name === name);
  assert.equal(outputSchema.type, "object", "the client did not keep the output schema");
  const fault = schemaFault(outputSchema, structuredContent);
  assert.ok(!fault, `${fault} in ${content[0].text.slice(0, 2000)}`);
  return structuredContent;
}
