import type { ShjLanguageData } from '@speed-highlight/core/tokenize';
import { type Lazy, lazy } from '../../lazy.js';

export type Grammar = Lazy<{ default: ShjLanguageData }>;

/** Each grammar, under the names that a fence may give it. Close relatives share one. */
const GRAMMARS: Record<string, Grammar> = {
  asm: lazy(() => import('@speed-highlight/core/languages/asm.js')),
  'bash sh shell zsh console': lazy(() => import('@speed-highlight/core/languages/bash.js')),
  'c h cpp c++ cc hpp objc': lazy(() => import('@speed-highlight/core/languages/c.js')),
  'css scss less': lazy(() => import('@speed-highlight/core/languages/css.js')),
  'diff patch': lazy(() => import('@speed-highlight/core/languages/diff.js')),
  'docker dockerfile': lazy(() => import('@speed-highlight/core/languages/docker.js')),
  'go golang': lazy(() => import('@speed-highlight/core/languages/go.js')),
  'html vue svelte xml svg': lazy(() => import('./markup-grammar.js')),
  http: lazy(() => import('@speed-highlight/core/languages/http.js')),
  ini: lazy(() => import('@speed-highlight/core/languages/ini.js')),
  'java kotlin kt cs csharp c# scala dart': lazy(() => import('@speed-highlight/core/languages/java.js')),
  'js javascript jsx mjs cjs': lazy(() => import('@speed-highlight/core/languages/js.js')),
  'json jsonc jsonl json5': lazy(() => import('@speed-highlight/core/languages/json.js')),
  lua: lazy(() => import('@speed-highlight/core/languages/lua.js')),
  'make makefile': lazy(() => import('@speed-highlight/core/languages/make.js')),
  'md markdown': lazy(() => import('@speed-highlight/core/languages/md.js')),
  'pl perl': lazy(() => import('@speed-highlight/core/languages/pl.js')),
  'py python python3': lazy(() => import('@speed-highlight/core/languages/py.js')),
  'rs rust': lazy(() => import('@speed-highlight/core/languages/rs.js')),
  sql: lazy(() => import('@speed-highlight/core/languages/sql.js')),
  toml: lazy(() => import('@speed-highlight/core/languages/toml.js')),
  'ts typescript tsx': lazy(() => import('@speed-highlight/core/languages/ts.js')),
  'yaml yml': lazy(() => import('@speed-highlight/core/languages/yaml.js')),
};

const byName = new Map(
  Object.entries(GRAMMARS).flatMap(([names, grammar]) => names.split(' ').map((name) => [name, grammar] as const)),
);

export const grammarFor = (language: string): Grammar | undefined => byName.get(language);
