import { asText } from '../../json/values.js';
import { choicesOf, exposedFields, type FieldGroup, valueOf, writableFields } from './fields.js';
import type { Field } from './secret-fields.js';

export interface FillResult {
  /** The names of the fields whose value is now different. */
  changed: string[];
  /** What is wrong or missing, by field name. */
  errors: Record<string, string>;
}

const FILLED = 'data-agent-filled';

function announce(field: Field): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/** React watches an element's own `value` setter and ignores events that follow its use, so go round it. */
const setValue = (field: Field, text: string): boolean =>
  Reflect.set(Object.getPrototypeOf(field), 'value', text, field);

/** A click is what frameworks listen to on checkboxes and radio buttons, and it fires `input` and `change`. */
function setChecked(field: HTMLInputElement, checked: boolean): void {
  if (field.checked !== checked && (checked || field.type !== 'radio')) field.click();
}

/** Returns why the value was refused, if it was. */
function write(group: FieldGroup, value: unknown): string | undefined {
  const [field] = group.fields;
  if (group.kind === 'boolean') {
    if (!/^(true|false)$/.test(asText(value))) return 'This field takes true or false.';
    setChecked(field as HTMLInputElement, asText(value) === 'true');
    return undefined;
  }
  const before = JSON.stringify(valueOf(group));
  if (group.kind === 'text' || group.kind === 'number') {
    const previous = field.value;
    const text = asText(value);
    if (typeof value === 'object') return 'This field takes a single value.';
    // Browsers check these two only on what a user types.
    const { minLength, maxLength } = field as HTMLInputElement;
    if (maxLength >= 0 && text.length > maxLength) return `This field takes at most ${maxLength} characters.`;
    if (text && text.length < minLength) return `This field takes at least ${minLength} characters.`;
    setValue(field, text);
    // A date or number field empties itself when given anything else.
    if (text.trim() && !field.value) {
      setValue(field, previous);
      return `${JSON.stringify(value)} is not a valid ${field.type}.`;
    }
  } else {
    const wanted = [value].flat().map(asText);
    if (group.kind === 'one-of' && wanted.length !== 1) return 'This field takes one option.';
    const choices = choicesOf(group);
    const unknown = wanted.find((each) => !choices.some((choice) => choice.value === each));
    if (unknown !== undefined) return `${JSON.stringify(unknown)} is not one of the options.`;
    for (const { control, value: own } of choices) {
      if (control instanceof HTMLOptionElement) control.selected = wanted.includes(own);
      else setChecked(control, wanted.includes(own));
    }
    if (!(field instanceof HTMLSelectElement)) return undefined;
  }
  if (JSON.stringify(valueOf(group)) !== before) announce(field);
  return undefined;
}

function unmark({ currentTarget, isTrusted }: Event): void {
  if (isTrusted) (currentTarget as Element).removeAttribute(FILLED);
}

/** Sets an attribute for the page's CSS until the user edits the field, and shows a ring that fades. */
function mark(field: Field): void {
  field.setAttribute(FILLED, '');
  field.addEventListener('input', unmark);
  const ring = { outline: '2px solid var(--agent-accent, Highlight)', outlineOffset: '1px' };
  field.animate([ring, { ...ring, offset: 0.7 }, { ...ring, outline: '2px solid transparent' }], 2500);
}

/** Lets a framework redraw, since one value may enable another field or change its options. */
const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Fills a form as a user would, in the order of its fields. */
export async function fillForm(form: HTMLFormElement, values: Record<string, unknown>): Promise<FillResult> {
  const changed: string[] = [];
  const errors = new Map<string, string>();
  const left = new Map(Object.entries(values).filter(([, value]) => value != null));
  for (let next; (next = [...writableFields(form)].find(([name]) => left.has(name)));) {
    const [name, group] = next;
    const before = JSON.stringify(valueOf(group));
    const refusal = write(group, left.get(name));
    left.delete(name);
    if (refusal) errors.set(name, refusal);
    if (JSON.stringify(valueOf(group)) === before) continue;
    changed.push(name);
    group.fields.forEach(mark);
    await nextTask();
  }
  for (const name of left.keys()) errors.set(name, 'The form has no field of this name that may be filled.');
  for (const [name, { fields }] of exposedFields(form)) {
    const message = fields.find((field) => field.validationMessage)?.validationMessage;
    if (message && !errors.has(name)) errors.set(name, message);
  }
  return { changed, errors: Object.fromEntries(errors) };
}
