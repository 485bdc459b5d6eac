import '../components/a2ui-surface/index.js';
import { fixture, until } from '../test/support/dom.js';
import { basicCatalog } from './basic/index.js';

export const at = (path) => ({ '@path': path });
export const call = (name, args) => ({ '@call': name, args });
export const text = (id, words) => ({ id, component: 'Text', text: words });

/** Draws one surface whose root is the first component. */
export async function draw([root, ...components], dataModel = {}, attributes = '') {
  const surface = fixture(`<a2ui-surface ${attributes}></a2ui-surface>`);
  const errors = [];
  const actions = [];
  surface.addEventListener('a2ui-error', ({ detail }) => errors.push(detail));
  surface.addEventListener('a2ui-action', ({ detail }) => actions.push(detail));
  const send = async (operation, body) => {
    surface.process({ version: '1.0', [operation]: { surfaceId: 's', ...body } });
    await surface.updateComplete;
  };
  await send('createSurface', {
    catalogId: basicCatalog.id,
    dataModel,
    components: [{ id: 'root', ...root }, ...components],
  });
  const all = (selector) => [...surface.shadowRoot.querySelectorAll(selector)];
  return {
    surface,
    errors,
    actions,
    send,
    all,
    one: (selector) => all(selector)[0],
    texts: (selector) => all(selector).map((element) => element.textContent.trim()),
    write: (path, value) => send('updateDataModel', { path, value }),
  };
}

/** Draws an input bound to `/value`; `stored` reads back what the model holds there. */
export async function drawInput(input, value) {
  const action = { event: { name: 'read', context: { value: at('/value') } } };
  const view = await draw(
    [
      { component: 'Column', children: ['input', 'read'] },
      { id: 'input', value: at('/value'), ...input },
      { id: 'read', component: 'Button', child: 'words', action },
      text('words', 'Read'),
    ],
    { value },
  );
  const stored = async () => {
    const count = view.actions.length;
    view.one('.button').click();
    return (await until(() => view.actions[count])).context.value;
  };
  return { ...view, stored };
}
