import { copyOf } from '../../a2ui/data-model.js';
import { formatPointer, parsePointer } from '../../a2ui/pointer.js';
import type { Surface } from '../../a2ui/surface.js';
import type { DrawnComponent } from './drawn-component.js';
import type { Renderer } from './renderer.js';

export interface InspectedNode {
  id: string;
  /** Absent until the component has arrived. */
  component?: string;
  scope: string;
  children: InspectedNode[];
}

export interface InspectedSurface {
  surfaceId: string;
  dataModel: unknown;
  tree?: InspectedNode;
  problems: { componentId?: string; message: string }[];
}

const KEYS_SHOWN = 20;

function explain({ data }: Surface, pointer: string): string {
  const path = [...parsePointer(pointer)];
  while (path.length && data.read(path) === undefined) path.pop();
  const nearest = data.read(path);
  const keys = typeof nearest === 'object' && nearest ? Object.keys(nearest).slice(0, KEYS_SHOWN) : [];
  return `Nothing is at ${pointer}. ${formatPointer(path) || '/'} has ${keys.join(', ') || 'no keys'}.`;
}

/** Each surface's drawn tree and data, with its rejected components and unresolved bindings. */
export function inspect({ engine, views }: Renderer): InspectedSurface[] {
  return Array.from(engine.surfaces.values(), (surface) => {
    const view = views.get(surface);
    const problems = [...surface.components].flatMap(([componentId, stored]) =>
      Array.from(stored.problems ?? [], (message) => ({ componentId, message })),
    );
    const nodes = new Map<DrawnComponent, InspectedNode>();
    for (const drawn of [...(view?.drawn.values() ?? [])].flatMap((set) => [...set])) {
      const { id, scope, bound } = drawn;
      const component = surface.components.get(id)?.raw.component as string | undefined;
      nodes.set(drawn, { id, component, scope: formatPointer(scope.path) || '/', children: [] });
      const messages = component ? [...new Set(bound.unresolved)].map((path) => explain(surface, path)) : undefined;
      for (const message of messages ?? ['It has not arrived.']) problems.push({ componentId: id, message });
    }
    for (const [{ parent }, node] of nodes) if (parent) nodes.get(parent)?.children.push(node);
    return {
      surfaceId: surface.id,
      dataModel: copyOf(surface.data.value),
      tree: view && nodes.get(view.root),
      problems,
    };
  });
}
