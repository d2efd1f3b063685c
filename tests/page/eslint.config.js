import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // The type checker knows the browser's names, and reports any other.
      "no-undef": "off",
      curly: "error",
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines-per-function": ["error", { max: 80, skipComments: true }],
      "no-eval": "error",
      "no-shadow": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({
          property,
          message: "Names and reasons must stay text: use dom.js.",
        })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "ExportDefaultDeclaration, ImportDefaultSpecifier, ImportNamespaceSpecifier",
          message:
            "The build joins the modules by dropping their imports, so each must be by name.",
        },
      ],
    },
  },
];
