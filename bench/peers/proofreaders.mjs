// node proofreaders.mjs FOLDER NAME: reads a JSON list of texts, and prints each one's corrections as
// [start, end, replacement] in code points. The replacement is null for a mark that has none. FOLDER has the packages.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, name] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(folder, "node_modules", path)));

async function harper() {
  const { LocalLinter, SuggestionKind } = await load("harper.js/dist/index.js");
  const linter = new LocalLinter({ binary: (await load("harper.js/dist/binaryInlined.js")).binaryInlined });
  return async (text) =>
    (await linter.lint(text, { language: "plaintext" })).map((lint) => {
      const { start, end } = lint.span();
      const [first] = lint.suggestions();
      const isInsertion = first?.kind() === SuggestionKind.InsertAfter;
      return [isInsertion ? end : start, end, first?.get_replacement_text() ?? null];
    });
}

// Any word that neither spelling has, but for names, gets Hunspell's first suggestion.
async function dictionary() {
  const { default: nspell } = await load("nspell/lib/index.js");
  const spellers = await Promise.all(
    ["dictionary-en", "dictionary-en-gb"].map(async (each) => nspell((await load(`${each}/index.js`)).default)),
  );
  return (text) =>
    [...text.matchAll(/\p{L}+(?:['’]\p{L}+)*/gu)]
      .filter(({ 0: word, index }) => (index === 0 || !/^\p{Lu}/u.test(word)) && !spellers.some((each) => each.correct(word)))
      .map(({ 0: word, index }) => {
        const start = [...text.slice(0, index)].length;
        return [start, start + [...word].length, spellers[0].suggest(word)[0] ?? null];
      });
}

const check = await { harper, dictionary }[name]();
const results = [];
for (const text of JSON.parse(readFileSync(0, "utf8"))) results.push(await check(text));
process.stdout.write(JSON.stringify(results));
