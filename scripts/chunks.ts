import type { Rolldown } from 'vite';

type Graph = Rolldown.ChunkingContext;

/** The modules that `roots` import, directly or not. With `lazily`, also those that they load on use. */
function reachable(graph: Graph, roots: string[], lazily = false): Set<string> {
  const found = new Set(roots);
  for (const id of found) {
    const { importedIds, dynamicallyImportedIds } = graph.getModuleInfo(id)!;
    for (const next of [...importedIds, ...(lazily ? dynamicallyImportedIds : [])]) found.add(next);
  }
  return found;
}

function group(name: string, select: (graph: Graph) => string[]): Rolldown.CodeSplittingGroup {
  let members: Set<string> | undefined;
  return {
    name: (id, graph) => ((members ??= new Set(select(graph))).has(id) ? name : null),
    debugName: name,
    includeDependenciesRecursively: false,
  };
}

/** Only the main entry uses these, though the index of their package leads every entry to them. */
const PROVIDERS = /@lit\/context\/(index|lib\/(.+provider|context-root|value-notifier|decorators\/.+))\.js$/;

/** Small pieces that a chat and a surface both load on use. */
const CONTENT = /src\/browser\/(views|windowed-list|url-policy|content-labels|markdown\/index)\.ts$/;
/** A surface's model, which checks also use alone, and then its drawing with the first components. */
const ENGINE = /src\/a2ui\/(engine|lookup|check-component)\.ts$/;
const DRAWING = /(a2ui-surface\/controller|catalog\/basic\/contents)\.ts$/;

/**
 * Left alone, a bundler makes a file for each set of importers, and small files compress badly and start slowly. With
 * these groups the main entry needs two files: its own code, and what it shares with the others. A group also takes
 * what its members import, unless an earlier group has it.
 */
export function chunkGroups(main: string, others: string[]): Rolldown.CodeSplittingGroup[] {
  return [
    group('shared', (graph) => {
      const elsewhere = reachable(graph, others, true);
      return [...reachable(graph, [main])].filter((id) => elsewhere.has(id) && !PROVIDERS.test(id));
    }),
    // No chunk may import an entry file: a page that loads it as `agentic-elements.js?v=2` would get it twice.
    group('main', (graph) => [...reachable(graph, [main])].filter((id) => id !== main)),
    { name: 'content', test: CONTENT },
    { name: 'a2ui-engine', test: ENGINE },
    { name: 'a2ui-drawing', test: DRAWING },
  ];
}

const HELPER_CHUNK = 'rolldown-runtime';
const HELPER_IMPORT = /^import \{ \w+ as __exportAll \} from "\.\/rolldown-runtime-.+";$/m;

/** Groups make the bundler put its one helper in a file of its own, which costs a round trip. This copies it instead. */
export const inlineHelper = (): Rolldown.Plugin => ({
  name: 'inline-helper',
  renderChunk(code, _chunk, _options, { chunks }) {
    const helper = Object.values(chunks).find(({ name }) => name === HELPER_CHUNK);
    const [module] = Object.values(helper?.modules ?? {});
    return code.replace(HELPER_IMPORT, (line) => module?.code ?? line);
  },
  generateBundle(_options, bundle) {
    const files = Object.values(bundle);
    const helper = files.find(({ name }) => name === HELPER_CHUNK);
    if (helper && !files.some((file) => file.type === 'chunk' && file.code.includes(helper.fileName)))
      delete bundle[helper.fileName];
  },
});
