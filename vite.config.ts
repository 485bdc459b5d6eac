import { resolve } from 'node:path';
import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { defineConfig, type LibraryOptions, normalizePath } from 'vite';
import { chunkGroups, inlineHelper } from './scripts/chunks.js';
import { markedLexer } from './scripts/marked-lexer.js';
import { sandboxPage } from './scripts/sandbox-page.js';
import { shortNames } from './scripts/short-names.js';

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

/** Nearly all of a first use runs at once, so Chromium may as well compile it off the main thread as it arrives. */
const compileHint = ({ name }: { name: string }): string =>
  /^(main|shared|transcript|content|renderer|a2ui-engine|a2ui-drawing)$/.test(name)
    ? '//# allFunctionsCalledOnLoad'
    : '';

export default defineConfig(({ mode }) => {
  const single = singleFiles[mode];
  const [main, ...others] = Object.values(entries).map((file) => normalizePath(resolve(import.meta.dirname, file)));
  return {
    plugins: [
      minifyTemplates({ exclude: '**/node_modules/**', options: { minifyOptions } }),
      markedLexer(),
      shortNames(),
      inlineHelper(),
      !single && sandboxPage(),
    ],
    build: {
      outDir: 'dist/cdn',
      emptyOutDir: !single,
      target: 'es2023',
      license: !single && { fileName: 'THIRD-PARTY-LICENSES.md' },
      lib: single ?? { entry: entries, formats: ['es'] },
      rolldownOptions: {
        output: {
          minify: true,
          comments: false,
          postBanner: single ? '' : compileHint,
          codeSplitting: !single && { groups: chunkGroups(main!, others) },
        },
        preserveEntrySignatures: 'allow-extension',
        // Limits then need no import, and their modules no chunk.
        optimization: { inlineConst: { mode: 'all', pass: 2 } },
      },
    },
  };
});
