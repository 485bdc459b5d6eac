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
  return { name: (id, graph) => ((members ??= new Set(select(graph))).has(id) ? name : null) };
}

/** Small pieces that text needs in a chat and in a surface alike. */
const CONTENT = /src\/browser\/(adopt|views|media|url-policy|content-labels)\.ts$/;

/**
 * Left alone, a bundler makes a file for each set of importers, and small files compress badly and start slowly. With
 * these groups the main entry is two files: its own, and what it shares with the other entries.
 */
export function chunkGroups(main: string, others: string[]): Rolldown.CodeSplittingGroup[] {
  return [
    group('shared', (graph) => {
      const elsewhere = reachable(graph, others, true);
      return [...reachable(graph, [main])].filter((id) => elsewhere.has(id));
    }),
    group('agentic-elements', (graph) => [...reachable(graph, [main])]),
    { name: 'content', test: CONTENT },
  ];
}
