export default {
  compilerOptions: {
    runes: true,
    // The Prettier plugin that runs on Node 18 cannot read the syntax that replaces {@const}.
    warningFilter: (/** @type {{ code: string }} */ warning) => warning.code !== "const_tag_deprecated",
  },
};
