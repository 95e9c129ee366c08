import type { Token } from "../../api/types";

/** `join` says that what follows continues a word. */
export type MarkName = "space" | "newline" | "tab" | "join";

/** Text as it is drawn: ordinary characters, a drawn mark, or a tag that names something with no shape. */
export type Glyph = { kind: "text"; text: string } | { kind: "mark"; name: MarkName } | { kind: "tag"; text: string };

const marks: Partial<Record<string, MarkName>> = { " ": "space", "\n": "newline", "\t": "tab" };

// Joiners and emoji tags are left alone inside a run of text, where they shape their neighbours.
const invisible = /((?![\p{Join_Control}\u{e0020}-\u{e007f}])[\p{Cc}\p{Cf}\p{Z}]|^\u200c$)/u;

function hex(value: number, digits: number): string {
  return value.toString(16).toUpperCase().padStart(digits, "0");
}

/** Whether a text has only visible characters and ordinary spaces, as most have. */
export function isPlain(text: string): boolean {
  return text !== "" && !/(?! )[\p{Cc}\p{Cf}\p{Z}]/u.test(text);
}

/** Every space and control character is made visible. */
export function textGlyphs(text: string): Glyph[] {
  return text.split(invisible).flatMap((part, index): Glyph[] => {
    if (index % 2 === 0) return part ? [{ kind: "text", text: part }] : [];
    const name = marks[part];
    return [name ? { kind: "mark", name } : { kind: "tag", text: `U+${hex(part.codePointAt(0) ?? 0, 4)}` }];
  });
}

/** As `textGlyphs`, but a single space between two visible characters needs no mark. */
export function proseGlyphs(text: string): Glyph[] {
  if (isPlain(text) && !/^ | $| {2}/.test(text)) return [{ kind: "text", text }];
  return text
    .split(/(?<=\S) (?=\S)/)
    .flatMap((word, index): Glyph[] => [...(index ? [{ kind: "text", text: " " } as const] : []), ...textGlyphs(word)])
    .reduce(appendGlyph, []);
}

/** Merges neighbouring text, which is shaped, and so must be measured, as one. */
export function appendGlyph(glyphs: Glyph[], glyph: Glyph): Glyph[] {
  const last = glyphs.at(-1);
  if (last?.kind === "text" && glyph.kind === "text")
    glyphs.splice(-1, 1, { kind: "text", text: last.text + glyph.text });
  else glyphs.push(glyph);
  return glyphs;
}

export function bytesTag(bytes: number[]): Glyph {
  return { kind: "tag", text: bytes.map((byte) => hex(byte, 2)).join(" ") };
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const isContinuation = (byte: number) => byte >> 6 === 0b10;

/** The bytes at the end that begin a character and do not finish it. */
export function unfinishedBytes(bytes: number[]): number[] {
  const start = bytes.findLastIndex((byte) => !isContinuation(byte));
  const lead = bytes[start] ?? 0;
  const needed = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 0;
  return bytes.length - start < needed ? bytes.slice(start) : [];
}

/** A token on its own. The bytes of a character that it shares with a neighbour are given in hexadecimal. */
export function tokenGlyphs(token: Pick<Token, "text" | "bytes" | "special">): Glyph[] {
  if (token.special) return [{ kind: "tag", text: token.text }];
  const firstWhole = token.bytes.findIndex((byte) => !isContinuation(byte));
  const head = firstWhole < 0 ? token.bytes : token.bytes.slice(0, firstWhole);
  const tail = unfinishedBytes(token.bytes);
  const whole = Uint8Array.from(token.bytes.slice(head.length, token.bytes.length - tail.length));
  return [
    ...(head.length ? [bytesTag(head)] : []),
    ...textGlyphs(decoder.decode(whole)),
    ...(tail.length ? [bytesTag(tail)] : []),
  ];
}

/** For screen readers. */
export function spoken(glyphs: Glyph[]): string {
  return glyphs.map((glyph) => (glyph.kind === "mark" ? ` ${glyph.name} ` : glyph.text)).join("");
}

/** Decided by the first letter, as browsers do. */
export function readsRightToLeft(text: string): boolean {
  return /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u.test(text);
}
