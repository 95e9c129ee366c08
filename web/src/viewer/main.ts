import "@fontsource-variable/inter/wght.css";
import { mount } from "svelte";
import type { components } from "../api/generated/schema";
import "../parts/theme.css";
import ExportedPage from "./ExportedPage.svelte";

const json = document.getElementById("otherwords-data")?.textContent ?? "null";
const data = JSON.parse(json) as components["schemas"]["ViewerData"] | null;

// Labels are measured once and remembered, so every face must be there before the first is.
await Promise.allSettled([...document.fonts].map((face) => face.load()));
if (data) mount(ExportedPage, { target: document.body, props: data });
else document.body.append("This file holds no document. Make one with Export, or with -o FILE.html.");
