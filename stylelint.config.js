import stylelint from "stylelint";

// The compatibility data knows a property, but not whether the box that has it is a grid.
const gridGap = stylelint.createPlugin("tablepop/gap-in-grid", () => (root, result) => {
  root.walkDecls(/gap$/, (node) => {
    const grid = node.parent.some(({ prop, value }) => prop === "display" && value.endsWith("grid"));
    const message = "Chromium 68 has gaps in grids only: say display: grid here, or use margins";
    if (!grid && !node.variable) {
      stylelint.utils.report({ node, result, message, ruleName: "tablepop/gap-in-grid" });
    }
  });
});

export default {
  plugins: ["stylelint-browser-compat", gridGap],
  rules: {
    "plugin/browser-compat": [true, {
      allow: {
        partialImplementation: true,
        // A browser that skips a rule with one of these loses nothing that play needs.
        features: [
          "at-rules.media.prefers-reduced-motion",
          "selectors.focus-visible",
          "properties.text-wrap",
          "properties.text-wrap.balance",
        ],
      },
    }],
    "tablepop/gap-in-grid": true,
    "function-disallowed-list": ["min", "max", "clamp", "color-mix", "oklch", "conic-gradient"],
    "declaration-property-value-disallowed-list": { "overflow-wrap": "anywhere", overflow: "clip" },
    "media-feature-range-notation": "prefix",
    "max-nesting-depth": 0,
  },
};
