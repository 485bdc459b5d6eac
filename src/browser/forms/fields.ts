import { keyGiver } from './keys.js';
import { labelOf } from './labels.js';
import type { Field } from './secret-fields.js';
import { isWithheld } from './withheld.js';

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
  'button, fieldset, object, output, [type=file i], [type=submit i], [type=reset i], [type=button i], [type=image i]';

// Form-associated custom elements follow the same property names as native fields.
export const isCheckable = (field: Field): field is HTMLInputElement =>
  field instanceof HTMLInputElement
    ? /^(checkbox|radio)$/.test(field.type)
    : typeof Reflect.get(field, 'checked') === 'boolean';

/** Hidden within its form. The form itself may be out of sight, behind a chat that fills the screen. */
function isHidden(field: Field, form: HTMLFormElement): boolean {
  const isChoice = isCheckable(field) || field instanceof HTMLSelectElement;
  // A restyled choice hides its real control from screen readers. A text field that does so is a trap for bots.
  const marked = field.closest(isChoice ? '[hidden], [inert]' : '[hidden], [inert], [aria-hidden=true]');
  if (marked && !marked.contains(form)) return true;
  // A restyled checkbox shows only its label.
  const shown = (isCheckable(field) && field.labels?.[0]) || field;
  if (shown.checkVisibility({ visibilityProperty: true })) return false;
  if (getComputedStyle(shown).visibility !== getComputedStyle(form).visibility) return true;
  for (let part: Element | null = shown; part && !part.contains(form); part = part.parentElement) {
    if (getComputedStyle(part).display === 'none') return true;
  }
  return false;
}

export const isExposed = (field: Field, form: HTMLFormElement): boolean =>
  field.isConnected && !field.matches(`${NOT_DATA}, :disabled`) && !isWithheld(field) && !isHidden(field, form);

function kindOf(fields: FieldGroup['fields']): FieldGroup['kind'] {
  const [field] = fields;
  if (field instanceof HTMLSelectElement) return field.multiple ? 'any-of' : 'one-of';
  if (field.type === 'radio') return 'one-of';
  if (isCheckable(field)) return fields.length > 1 ? 'any-of' : 'boolean';
  return /^(number|range)$/.test(field.type) ? 'number' : 'text';
}

/** A field named "elements" would shadow the form's own property. */
export const controlsOf = (form: HTMLFormElement): Field[] => [
  ...(Reflect.get(HTMLFormElement.prototype, 'elements', form) as Iterable<Field>),
];

/** The named fields that an agent may see, by key. Password, hidden, one-time-code and payment-card fields are never among them. */
export function exposedFields(form: HTMLFormElement): Map<string, FieldGroup> {
  const groups = new Map<string, FieldGroup>();
  const sets = new Map<string, FieldGroup>();
  const all = controlsOf(form);
  const keyFor = keyGiver(new Set(all.map((field) => field.getAttribute('name') ?? '')));
  for (const field of all) {
    const name = field.getAttribute('name');
    if (!name || !isExposed(field, form)) continue;
    const set = isCheckable(field) && sets.get(name);
    if (set) {
      set.fields.push(field);
      set.kind = kindOf(set.fields);
      continue;
    }
    const group: FieldGroup = { kind: kindOf([field]), fields: [field] };
    groups.set(keyFor(name), group);
    if (isCheckable(field)) sets.set(name, group);
  }
  return groups;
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

/** The value of a field that the page has pointed at, unless it is secret or hidden. */
export const valueOfField = (field: Field): unknown =>
  isWithheld(field) || field.hidden ? undefined : valueOf({ kind: kindOf([field]), fields: [field] });

/** The current values of the fields that an agent may see. */
export const formValues = (form: HTMLFormElement): Record<string, unknown> =>
  Object.fromEntries(Array.from(exposedFields(form), ([name, group]) => [name, valueOf(group)]));

/** The fields that an agent may fill. */
export const writableFields = (form: HTMLFormElement): Map<string, FieldGroup> =>
  new Map([...exposedFields(form)].filter(([, { fields }]) => !fields[0].hasAttribute('readonly')));
