import type { WordGraph } from "../../../api/types";
import { layOutDiagram } from "../../layout/diagram";
import type { Measure } from "../../../parts/layout/type";
import { measureWith } from "../../../parts/view/measure-text";
import type { LayoutJob, LayoutReply } from "./layout-messages";
import type { Typeface } from "../../../parts/view/page-typeface";

let graph: WordGraph | undefined;
let measure: Measure | undefined;

async function loadTypeface({ family, faces }: Typeface): Promise<Measure> {
  const { fonts } = self as unknown as { fonts: FontFaceSet };
  const loading = faces.map((face) => new FontFace(face.family, face.source, face.descriptors).load());
  for (const face of await Promise.all(loading)) fonts.add(face);
  return measureWith(new OffscreenCanvas(1, 1).getContext("2d"), family);
}

async function run(job: LayoutJob): Promise<LayoutReply> {
  if (job.graph) graph = JSON.parse(job.graph) as WordGraph;
  if (job.typeface) measure = await loadTypeface(job.typeface);
  if (!graph || !measure) return { error: "The typeface did not load." };
  return { diagram: layOutDiagram(graph, job.request, measure) };
}

self.onmessage = async ({ data }: MessageEvent<LayoutJob>) => {
  self.postMessage(await run(data).catch((error: unknown) => ({ error: String(error) })));
};
