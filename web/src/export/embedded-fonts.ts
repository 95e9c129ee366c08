import { pageTypeface } from "../parts/view/page-typeface";

const notice =
  "/* Inter: Copyright 2016 The Inter Project Authors, under the SIL Open Font License 1.1 (openfontlicense.org). */";

function covers(unicodeRange: string, text: string): boolean {
  const ranges = unicodeRange.replace(/U\+|[\s,]/gi, " ").replace(/\s*([\da-f]+)\s*/gi, "\\u{$1}");
  return new RegExp(`[${ranges}]`, "u").test(text);
}

async function asDataUrl(url: string): Promise<string> {
  if (url.startsWith("data:")) return url;
  const reply = await fetch(url).catch(() => null);
  if (!reply?.ok) throw new Error("The font could not be read. Check that otherwords is still running.");
  const bytes = new Uint8Array(await reply.arrayBuffer());
  return `data:font/woff2;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

/** A style sheet with those of the page's faces that the text needs. */
export async function embeddedFonts(text: string): Promise<string> {
  const needed = pageTypeface().faces.filter(({ descriptors }) => covers(descriptors.unicodeRange ?? "", text));
  const rules = needed.map(async ({ family, source, descriptors: { weight, unicodeRange } }) => {
    const url = await asDataUrl(/url\("(.*?)"\)/.exec(source)?.[1] ?? "");
    return `@font-face{font-family:"${family}";font-weight:${weight ?? ""};unicode-range:${unicodeRange ?? ""};src:url(${url})}`;
  });
  return [notice, ...(await Promise.all(rules))].join("\n");
}
