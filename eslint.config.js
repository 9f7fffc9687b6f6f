import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['build/', '**/.venv/', 'js/src/generated/'] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ['**/*.ts'] })),
  {
    rules: {
      curly: 'error',
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['js/src/**'], languageOptions: { globals: globals['shared-node-browser'] } },
  { files: ['playground/**'], languageOptions: { globals: globals.browser } },
  { files: ['playground/**/worker.js'], languageOptions: { globals: globals.worker } },
  {
    // Functions that Playwright sends to a page see the browser's globals.
    files: ['js/tools/**', 'tests/**', 'bench/**', 'examples/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
