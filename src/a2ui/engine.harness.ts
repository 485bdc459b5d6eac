import { basicCatalog } from '../../catalog/basic/index.js';
import { BoundComponent } from './bound-component.js';
import { Engine } from './engine.js';
import { ROOT_SCOPE } from './evaluation.js';

export const at = (path) => ({ '@path': path });
export const call = (name, args = {}, catalogId?) => ({ '@call': name, args, catalogId });
export const v1 = (operation, body = {}) => ({ version: '1.0', [operation]: { surfaceId: 's', ...body } });
export const create = (body = {}) => v1('createSurface', { catalogId: basicCatalog.id, ...body });

export async function startEngine(catalogs = []) {
  const errors = [];
  const sent = [];
  const pending = [];
  const engine = new Engine({
    locale: () => 'en-US',
    canCallAgent: () => true,
    waitFor: (work) => pending.push(work),
    onSurfaces() {},
    onAction() {},
    onError: (error) => errors.push(error),
    onMessage: (message) => sent.push(JSON.parse(JSON.stringify(message))),
  });
  const settled = async () => {
    while (pending.length) await pending.shift();
  };
  engine.setCatalogs([...catalogs, basicCatalog]);
  await settled();

  /** A component of surface `s`, with a count of the times it was told to resolve again. */
  function bind(id, scope = ROOT_SCOPE) {
    const surface = engine.surface('s');
    const bound = new BoundComponent(
      surface,
      id,
      scope,
      () => view.touched++,
      (_, value) => value,
    );
    const view = { bound, touched: 0, read: () => bound.resolve(surface.components.get(id).checked) };
    view.read();
    return view;
  }
  return { engine, errors, sent, settled, bind, model: () => engine.surface('s').data.value };
}
