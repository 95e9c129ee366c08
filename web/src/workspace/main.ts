import "@fontsource-variable/inter/wght.css";
import { mount } from "svelte";
import App from "./App.svelte";
import "../parts/theme.css";

// Labels are measured once and remembered, so every bundled face must be there before the first is.
await Promise.allSettled([...document.fonts].map((face) => face.load()));
mount(App, { target: document.body });
