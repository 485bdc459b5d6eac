import type { AnyComponent, Instance } from '../../src/a2ui/component.js';
import type { PropSchema } from '../../src/a2ui/prop-schema.js';
import { KitError } from '../../src/errors.js';
import type { JsonObject } from '../../src/json/values.js';
import { basicCatalog } from '../basic/index.js';
import { briefly } from './comments.js';
import { camelCase, settingsOf } from './props.js';
import type { Declaration, Documented, ManifestElement } from './types.js';
import { type Wiring, elementView } from './view.js';

const pascalCase = (name: string): string => camelCase(`-${name}`);
const INPUT_TYPES: Record<string, string> = { number: 'number', obscured: 'password' };

/** The basic props under the names that native controls, and so most design systems, give them. */
const STAND_INS: Record<string, Wiring['adapt']> = {
  Button: ({ child, action, a2ui }) => ({
    children: child,
    onClick: action,
    disabled: (a2ui as Instance).checks.some(({ severity }) => severity === 'error'),
  }),
  TextField: ({ label, value = '', placeholder, variant }) => ({
    label,
    value,
    placeholder,
    type: INPUT_TYPES[variant as string],
  }),
};

async function standIn({ replaces, tag }: ManifestElement, wiring: Wiring): Promise<AnyComponent> {
  const { components = [] } = await basicCatalog.more!.load();
  const basic = components.find(({ name }) => name === replaces);
  const adapt = basic && STAND_INS[basic.name];
  if (!adapt) throw new KitError('CATALOG_ERROR', `<${tag}> can replace Button or TextField, not ${replaces}.`);
  wiring.slots.set('children', '');
  if (replaces === 'Button') wiring.events.set('onClick', 'click');
  else {
    // Manifests often leave these out or untyped, and a password must never show for lack of `type`.
    for (const name of ['value', 'type']) wiring.settings.set(name, { schema: {}, property: name, attribute: name });
  }
  return { ...basic, inline: undefined, view: elementView({ ...wiring, adapt }) };
}

/** One element as a component: settings become props, slots children, and events actions. */
export async function componentFrom(element: ManifestElement, declaration: Declaration): Promise<AnyComponent> {
  const { tag, only } = element;
  const settings = settingsOf(declaration, tag);
  for (const [property, schema] of Object.entries(element.props ?? {})) settings.set(property, { schema, property });
  const wiring: Wiring = {
    tag,
    settings,
    slots: new Map(),
    events: new Map(),
    adapt: (props) => props,
    map: element.map,
  };
  if (element.replaces) return standIn(element, wiring);

  const properties = new Map<string, PropSchema>(Array.from(settings, ([name, { schema }]) => [name, schema]));
  for (const slot of declaration.slots ?? []) {
    const slotName = /^\(?default\)?$/.test(slot.name ?? '') ? '' : (slot.name ?? '');
    const plainName = camelCase(slotName) || 'children';
    const name =
      properties.has(plainName) || /^(id|component|weight)$/.test(plainName) ? `${plainName}Slot` : plainName;
    wiring.slots.set(name, slotName);
    properties.set(name, { a2ui: 'children', description: briefly(slot) });
  }
  // Manifests do not list the native click.
  const unlisted = [...(element.events ?? []), ...(tag.endsWith('button') ? ['click'] : [])];
  for (const event of [...unlisted.map((name): Documented => ({ name })), ...(declaration.events ?? [])]) {
    if (!event.name) continue;
    const name = `on${pascalCase(event.name)}`;
    settings.delete(name);
    wiring.events.set(name, event.name);
    properties.set(name, { a2ui: 'action', description: briefly(event) });
  }

  const unknown = only?.filter((name) => !properties.has(name));
  if (unknown?.length) {
    const offered = [...properties.keys()].join(', ');
    throw new KitError('CATALOG_ERROR', `<${tag}> does not offer ${unknown.join(', ')}. It offers ${offered}.`);
  }
  const component: AnyComponent = {
    name: element.name ?? pascalCase(tag),
    description: element.description ?? briefly(declaration),
    props: {
      type: 'object',
      properties: Object.fromEntries([...properties].filter(([name]) => only?.includes(name) ?? true)) as JsonObject,
    },
    view: elementView(wiring),
  };
  return component;
}
