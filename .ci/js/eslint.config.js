import js from '@eslint/js';

export default [
  js.configs.recommended,
  {
    rules: {
      'no-undef': 'off', // the type check knows the browser's names
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      eqeqeq: 'error',
      'no-console': 'error',
      'no-eval': 'error',
      'max-lines': ['error', 250],
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => (
        { property, message: 'Build elements with dom.js, so that text stays text.' }))],
      'no-restricted-imports': ['error', { patterns: [
        { regex: '^[./]', message: "A page's import map names each module by its folder, as in 'shared/dom.js'." }] }],
    },
  },
];
