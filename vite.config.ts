import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { defineConfig, type LibraryOptions } from 'vite';
import { sandboxPage } from './scripts/sandbox-page.js';

const entries = {
  'agentic-elements': 'components/index.ts',
  'a2ui-surface': 'components/a2ui-surface/index.ts',
  'mcp-app-frame': 'components/mcp-app-frame/index.ts',
};

/** Files that share no chunk with the others, by Vite mode. */
const singleFiles: Record<string, LibraryOptions | undefined> = {
  iife: {
    entry: entries['agentic-elements'],
    formats: ['iife'],
    name: 'AgenticElements',
    fileName: () => 'agentic-elements.iife.js',
  },
  trajectory: { entry: 'src/browser/trajectory/index.ts', formats: ['es'], fileName: 'trajectory' },
};

// The minifier's defaults drop closing slashes in SVG and spaces between custom elements.
const minifyOptions = { keepClosingSlash: true, conservativeCollapse: true, removeEmptyAttributes: false };

export default defineConfig(({ mode }) => {
  const single = singleFiles[mode];
  return {
    plugins: [minifyTemplates({ exclude: '**/node_modules/**', options: { minifyOptions } }), !single && sandboxPage()],
    build: {
      outDir: 'dist/cdn',
      emptyOutDir: !single,
      target: 'es2023',
      license: !single && { fileName: 'THIRD-PARTY-LICENSES.md' },
      lib: single ?? { entry: entries, formats: ['es'] },
      rolldownOptions: { output: { minify: true }, preserveEntrySignatures: 'allow-extension' },
    },
  };
});
