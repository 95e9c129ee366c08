// Prints how long the default flow layout of a samples document takes: npm run -s time-layout -- DOCUMENT.json
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { WordGraph } from "../src/api/types";
import { layOutDiagram } from "../src/samples/layout/diagram";
import { fixedWidth, openingRequest } from "../tests/unit/sample-diagrams";

const [path] = process.argv.slice(2);
if (!path) throw new Error("Give the path of a document that `otherwords graph` or `otherwords sample` wrote.");
// npm moves to the package's folder before it runs a script.
const { graph } = JSON.parse(readFileSync(resolve(process.env.INIT_CWD ?? "", path), "utf8")) as { graph: WordGraph };

const start = performance.now();
const { words } = layOutDiagram(graph, openingRequest, fixedWidth);
const seconds = (performance.now() - start) / 1000;
console.log(
  JSON.stringify({ seconds, outputs: graph.paths.length, nodes: graph.nodes.length, shown: words.shown / words.all }),
);
