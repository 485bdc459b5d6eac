import { type Field, isSecretField } from './secret-fields.js';

/** The controls that share one name: a single field, or a set of radio buttons or checkboxes. */
export interface FieldGroup {
  kind: 'text' | 'number' | 'boolean' | 'one-of' | 'any-of';
  fields: [Field, ...Field[]];
}

export interface Choice {
  value: string;
  label: string;
  chosen: boolean;
  control: HTMLInputElement | HTMLOptionElement;
}

const NOT_DATA =
  'button, fieldset, object, output, [type=hidden i], [type=file i], [type=submit i], [type=reset i], [type=button i], [type=image i]';

// Form-associated custom elements follow the same property names as native fields.
export const isCheckable = (field: Field): field is HTMLInputElement =>
  field instanceof HTMLInputElement
    ? /^(checkbox|radio)$/.test(field.type)
    : typeof Reflect.get(field, 'checked') === 'boolean';

/** Hidden within its container. The container itself may be out of sight, behind a chat that fills the screen. */
function isHidden(field: Field, container: Element): boolean {
  const hidden = field.closest('[hidden]');
  if (hidden && !hidden.contains(container)) return true;
  // Restyled checkboxes hide the real control and show its label.
  const shown = (isCheckable(field) && field.labels?.[0]) || field;
  return (
    container.checkVisibility() && !shown.checkVisibility({ visibilityProperty: true }) && !field.closest('details')
  );
}

function kindOf([field, ...others]: FieldGroup['fields']): FieldGroup['kind'] {
  if (field instanceof HTMLSelectElement) return field.multiple ? 'any-of' : 'one-of';
  if (field.type === 'radio') return 'one-of';
  if (isCheckable(field)) return others.length ? 'any-of' : 'boolean';
  return /^(number|range)$/.test(field.type) ? 'number' : 'text';
}

/** The named fields that an agent may see. Password, hidden, one-time-code and payment-card fields are never among them. */
export function exposedFields(form: HTMLFormElement): Map<string, FieldGroup> {
  const groups = new Map<string, FieldGroup>();
  // A field named "elements" would shadow the form's own property.
  for (const field of Reflect.get(HTMLFormElement.prototype, 'elements', form) as Iterable<Field>) {
    const name = field.getAttribute('name');
    if (!name || field.matches(`${NOT_DATA}, :disabled`) || isSecretField(field) || isHidden(field, form)) continue;
    const first = groups.get(name)?.fields;
    if (first && isCheckable(field) && isCheckable(first[0])) {
      first.push(field);
      groups.get(name)!.kind = kindOf(first);
      continue;
    }
    // Text fields that repeat a name are told apart by number.
    let key = name;
    for (let n = 2; groups.has(key); n++) key = `${name}_${n}`;
    groups.set(key, { kind: kindOf([field]), fields: [field] });
  }
  return groups;
}

const ownText = (node: Node): string =>
  node instanceof Element
    ? node.matches('select, textarea, script, style')
      ? ''
      : Array.from(node.childNodes, ownText).join('')
    : node instanceof Text
      ? node.data
      : '';

export function labelOf(field: Element): string {
  const root = field.getRootNode() as Document;
  const named = field
    .getAttribute('aria-labelledby')
    ?.split(/\s+/)
    .flatMap((id) => root.getElementById(id) ?? []);
  const labels = named ?? [...((field as Field).labels ?? field.querySelectorAll(':scope > legend'))];
  const attributes = ['aria-label', 'label', 'title', 'placeholder'].map((name) => field.getAttribute(name));
  return (
    [labels.map(ownText).join(' '), ...attributes]
      .find((text) => text?.trim())
      ?.replace(/\s+/g, ' ')
      .trim() ?? ''
  );
}

export function choicesOf({ fields }: FieldGroup): Choice[] {
  const [first] = fields;
  if (first instanceof HTMLSelectElement) {
    return [...first.options]
      .filter((option) => !option.matches(':disabled, [hidden]'))
      .map((control) => ({ control, value: control.value, label: control.label, chosen: control.selected }));
  }
  return fields
    .filter(isCheckable)
    .map((control) => ({ control, value: control.value, label: labelOf(control), chosen: control.checked }));
}

export function valueOf(group: FieldGroup): unknown {
  const [field] = group.fields;
  if (group.kind === 'text') return field.value;
  if (group.kind === 'number') return field.value === '' ? null : Number(field.value);
  if (group.kind === 'boolean') return (field as HTMLInputElement).checked;
  const chosen = choicesOf(group).flatMap(({ value, chosen }) => (chosen ? value : []));
  return group.kind === 'any-of' ? chosen : (chosen[0] ?? null);
}

/** The current values of the fields that an agent may see. */
export const formValues = (form: HTMLFormElement): Record<string, unknown> =>
  Object.fromEntries(Array.from(exposedFields(form), ([name, group]) => [name, valueOf(group)]));

/** The fields that an agent may fill. */
export const writableFields = (form: HTMLFormElement): Map<string, FieldGroup> =>
  new Map([...exposedFields(form)].filter(([, { fields }]) => !fields[0].hasAttribute('readonly')));
