import js from "@eslint/js";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  // tsc knows the names that a browser and Node define.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];
