// Writes the API's types, and each request's defaults, ranges and help, from the OpenAPI file.
// With --check, fails if the committed files are out of date.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import openapiTS, { astToString } from "openapi-typescript";

const source = new URL("../../docs/openapi.json", import.meta.url);
const folder = new URL("../src/api/generated/", import.meta.url);
const banner = "// Generated from docs/openapi.json by `npm run generate`. Do not edit.\n\n";

/** @type {(text: string) => { components: { schemas: Record<string, { properties?: Record<string, object> }> } }} */
const parseOpenApi = JSON.parse;
const api = parseOpenApi(await readFile(source, "utf8"));
const { schemas } = api.components;
// Forms and documents have only the recorded fields. The others are in `Sequel` of api/types.ts.
for (const schema of Object.values(schemas)) {
  schema.properties &&= Object.fromEntries(
    Object.entries(schema.properties).filter(([, field]) => !("x-unrecorded" in field)),
  );
}
const fields = Object.fromEntries(
  Object.entries(schemas)
    .filter(([name]) => name.endsWith("Request"))
    .map(([name, schema]) => [name, schema.properties]),
);

const files = {
  "schema.ts": astToString(await openapiTS(JSON.stringify(api))),
  "fields.ts": `export const fields = ${JSON.stringify(fields, null, 2)} as const;\n`,
};

await mkdir(folder, { recursive: true });
for (const [name, body] of Object.entries(files)) {
  const file = new URL(name, folder);
  if (!process.argv.includes("--check")) {
    await writeFile(file, banner + body);
  } else if ((await readFile(file, "utf8")) !== banner + body) {
    console.error(`src/api/generated/${name} is out of date: run \`npm run generate\` in web/.`);
    process.exitCode = 1;
  }
}
