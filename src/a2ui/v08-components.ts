import { toText } from './expression.js';
import type { JsonObject } from './messages.js';

/** Receives a value that names both a literal and a path. */
export type Seed = (path: string, value: unknown) => void;

export const asObject = (value: unknown): JsonObject =>
  value && typeof value === 'object' ? (value as JsonObject) : {};
export const asList = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.map(asObject) : []);

/** A path with no leading slash: in v0.8 every path starts at the current item, or at the root outside a template. */
export const relativePath = (path: unknown): string =>
  typeof path === 'string'
    ? path
        .split(/[/.[\]]/)
        .filter(Boolean)
        .join('/')
    : '';

/** The props that each component has, as `name` or `name:newName`. */
const PROPS: Record<string, string> = {
  Text: 'text usageHint:variant',
  Image: 'url altText:description fit usageHint:variant',
  Icon: 'name',
  Video: 'url',
  AudioPlayer: 'url description',
  Row: 'children distribution:justify alignment:align',
  Column: 'children distribution:justify alignment:align',
  List: 'children direction alignment:align',
  Card: 'child',
  Tabs: 'tabItems:tabs',
  Modal: 'entryPointChild:trigger contentChild:content',
  Divider: 'axis',
  Button: 'child action primary:variant',
  TextField: 'label text:value textFieldType:variant validationRegexp',
  CheckBox: 'label value',
  MultipleChoice: 'label options selections:value variant:displayStyle filterable',
  Slider: 'label value minValue:min maxValue:max',
  DateTimeInput: 'label value enableDate enableTime',
};

/** Turns one v0.8 component into its v0.9 form. */
export function translateComponent(source: JsonObject, seed: Seed): JsonObject {
  const value = (given: unknown): unknown => {
    const { path, literalString, literalNumber, literalBoolean, literalArray } = asObject(given);
    const literal = literalString ?? literalNumber ?? literalBoolean ?? literalArray;
    if (path === undefined) return literal ?? given;
    if (literal !== undefined) seed(`/${relativePath(path)}`, literal);
    return { path: relativePath(path) || '.' };
  };

  const prop = (name: string, given: unknown): unknown => {
    const fields = asObject(given);
    switch (name) {
      case 'children': {
        const { componentId, dataBinding } = asObject(fields.template);
        if (componentId) return { componentId, path: relativePath(dataBinding) || '.' };
        const ids = fields.explicitList ?? given;
        return Array.isArray(ids) ? ids : [];
      }
      case 'action': {
        const context = Object.fromEntries(
          asList(fields.context).map((entry) => [toText(entry.key), value(entry.value)]),
        );
        return { event: { name: fields.name, context } };
      }
      case 'tabItems':
        return asList(given).map((tab) => ({ title: value(tab.title), child: tab.child }));
      case 'options':
        return asList(given).map((option) => ({ label: value(option.label), value: option.value }));
      case 'primary':
        return given ? 'primary' : 'default';
      case 'fit':
        return given === 'scale-down' ? 'scaleDown' : given;
      default:
        return value(given);
    }
  };

  const [type = '', body] = Object.entries(asObject(source.component))[0] ?? [];
  const given = asObject(body);
  // A custom component keeps all its props, since only its catalog knows them.
  const names = Object.hasOwn(PROPS, type) ? PROPS[type]!.split(' ') : Object.keys(given);
  const props: JsonObject = Object.fromEntries(
    names.flatMap((pair) => {
      const [name = '', newName = name] = pair.split(':');
      return given[name] == null ? [] : [[newName, prop(name, given[name])]];
    }),
  );
  const component: JsonObject = { ...props, id: source.id, component: type };
  if (source.weight != null) component.weight = source.weight;

  if (type === 'MultipleChoice') {
    const variant = given.maxAllowedSelections === 1 ? 'mutuallyExclusive' : 'multipleSelection';
    const { maxAllowedSelections } = given;
    const limit = Number(toText(maxAllowedSelections)) > 1 && { maxAllowedSelections };
    return { value: [], ...component, ...limit, component: 'ChoicePicker', variant };
  }
  if (type === 'TextField' && component.variant === 'date') {
    const { variant: _variant, validationRegexp: _pattern, ...rest } = component;
    return { value: '', ...rest, component: 'DateTimeInput', enableDate: true };
  }
  return type === 'Slider' ? { max: 100, ...component } : component;
}
