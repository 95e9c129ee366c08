// Shapes that the trees and their legend share, as SVG path data relative to a starting point.

export const differenceShape = "h9l-4.5 6z";
export const loopDashes = "4 2";
/** So that colour is not the only sign of a verdict. */
export const sentimentSigns = { negative: "h7", neutral: "", positive: "h7m-3.5-3.5v7" };
