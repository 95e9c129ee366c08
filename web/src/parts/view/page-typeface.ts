/** Read from the style sheets, so that the worker measures with exactly the faces that the page draws with. */
export function pageTypeface(): Typeface {
  const faces = [...document.styleSheets]
    .filter(({ href }) => !href || href.startsWith(location.origin))
    .flatMap((sheet) =>
      [...sheet.cssRules]
        .filter((rule) => rule instanceof CSSFontFaceRule)
        .map(({ style }) => ({
          family: style.getPropertyValue("font-family").replaceAll('"', ""),
          source: style
            .getPropertyValue("src")
            .replace(/url\("(.*?)"\)/g, (_, url: string) => `url("${new URL(url, sheet.href ?? location.href).href}")`),
          descriptors: {
            weight: style.getPropertyValue("font-weight") || "normal",
            unicodeRange: style.getPropertyValue("unicode-range") || "U+0-10FFFF",
          },
        })),
    );
  return { family: getComputedStyle(document.body).fontFamily, faces };
}

/** The page's typeface, which a worker must load for itself. */
export interface Typeface {
  family: string;
  faces: { family: string; source: string; descriptors: FontFaceDescriptors }[];
}
