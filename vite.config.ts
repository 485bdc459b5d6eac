import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { defineConfig } from 'vite';
import { sandboxPage } from './scripts/sandbox-page.js';

const entries = {
  'agentic-elements': 'components/index.ts',
  'a2ui-surface': 'components/a2ui-surface/index.ts',
  'mcp-app-frame': 'components/mcp-app-frame/index.ts',
};

// The minifier's defaults drop closing slashes in SVG and spaces between custom elements.
const minifyOptions = { keepClosingSlash: true, conservativeCollapse: true, removeEmptyAttributes: false };

export default defineConfig(({ mode }) => {
  const iife = mode === 'iife';
  return {
    plugins: [minifyTemplates({ exclude: 'node_modules/**', options: { minifyOptions } }), !iife && sandboxPage()],
    build: {
      outDir: 'dist/cdn',
      emptyOutDir: !iife,
      target: 'es2023',
      license: !iife && { fileName: 'THIRD-PARTY-LICENSES.md' },
      lib: iife
        ? {
            entry: entries['agentic-elements'],
            formats: ['iife'],
            name: 'AgenticElements',
            fileName: () => 'agentic-elements.iife.js',
          }
        : { entry: entries, formats: ['es'] },
      rolldownOptions: { output: { minify: true }, preserveEntrySignatures: 'allow-extension' },
    },
  };
});
