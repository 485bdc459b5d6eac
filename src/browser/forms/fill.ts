import { asText } from '../../json/values.js';
import { choicesOf, exposedFields, type FieldGroup, isExposed, valueOf, writableFields } from './fields.js';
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

/** Lets a framework redraw, since one value may enable another field or change its options. */
const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** A click is what frameworks listen to on checkboxes and radio buttons, and it fires `input` and `change`. */
async function setChecked(field: HTMLInputElement, checked: boolean): Promise<void> {
  if (field.checked === checked || (!checked && field.type === 'radio')) return;
  field.click();
  // Vue works out a list's next value from the one that it last drew.
  await nextTask();
}

/** Whether the browser has put a value of its own in place of one that the field cannot hold. */
function wasReplaced({ type, value }: Field, text: string): boolean {
  if (type === 'range') return Number(value) !== parseFloat(text);
  if (type === 'color') return value === '#000000' && !/^(#000|#000000|black)$/i.test(text);
  return !value && !!text.trim();
}

type Refusal = string | undefined;

function writeText(field: Field, value: unknown): Refusal {
  if (typeof value === 'object') return 'This field takes a single value.';
  const previous = field.value;
  const text = asText(value);
  // Browsers check these two only on what a user types.
  const { minLength, maxLength } = field as HTMLInputElement;
  if (maxLength >= 0 && text.length > maxLength) return `This field takes at most ${maxLength} characters.`;
  if (text && text.length < minLength) return `This field takes at least ${minLength} characters.`;
  setValue(field, text);
  if (wasReplaced(field, text)) {
    setValue(field, previous);
    return `${JSON.stringify(value)} is not a valid value for this ${field.type} field.`;
  }
  if (field.value !== previous) announce(field);
  return undefined;
}

async function writeChoices(group: FieldGroup, value: unknown): Promise<Refusal> {
  const wanted = new Set([value].flat().map(asText));
  if (group.kind === 'one-of' && wanted.size !== 1) return 'This field takes one option.';
  const choices = choicesOf(group);
  const offered = new Set(choices.map((choice) => choice.value));
  const unknown = [...wanted].find((each) => !offered.has(each));
  if (unknown !== undefined) return `${JSON.stringify(unknown)} is not one of the options.`;
  // Lists often repeat their commonest options at the top.
  if (group.kind === 'one-of' && wanted.has(valueOf(group) as string)) return undefined;
  const differing = choices.filter((choice) => choice.chosen !== wanted.has(choice.value));
  for (const { control, chosen } of differing) {
    if (control instanceof HTMLOptionElement) control.selected = !chosen;
    else await setChecked(control, !chosen);
  }
  const [field] = group.fields;
  if (field instanceof HTMLSelectElement && differing.length) announce(field);
  return undefined;
}

async function write(group: FieldGroup, value: unknown): Promise<Refusal> {
  const [field] = group.fields;
  if (group.kind === 'text' || group.kind === 'number') return writeText(field, value);
  if (group.kind !== 'boolean') return writeChoices(group, value);
  if (!/^(true|false)$/.test(asText(value))) return 'This field takes true or false.';
  await setChecked(field as HTMLInputElement, asText(value) === 'true');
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

/** Writes one value and lets the page react, which may be to put the old one back. */
async function fillGroup(group: FieldGroup, value: unknown): Promise<{ isChanged?: boolean; refusal?: Refusal }> {
  const before = JSON.stringify(valueOf(group));
  const listening = new AbortController();
  let announced = false;
  for (const field of group.fields) {
    for (const type of ['input', 'click']) field.addEventListener(type, () => (announced = true), listening);
  }
  const refusal = await write(group, value);
  listening.abort();
  // React and Vue redraw in a microtask. Only a choice, which often steers other fields, is worth a whole task.
  if (announced) await (group.fields[0] instanceof HTMLSelectElement ? nextTask() : Promise.resolve());
  if (JSON.stringify(valueOf(group)) === before) {
    return { refusal: announced ? 'The page did not accept this value.' : refusal };
  }
  group.fields.forEach(mark);
  return { isChanged: true };
}

/** The given values by key. A field's own name serves too, since a page's prompt may use it. */
function byKey(form: HTMLFormElement, values: Record<string, unknown>): Map<string, unknown> {
  const groups = [...writableFields(form)].toReversed();
  const keys = new Map(groups.map(([key, { fields }]) => [fields[0].getAttribute('name'), key]));
  return new Map(
    Object.entries(values).flatMap(([name, value]) => (value == null ? [] : [[keys.get(name) ?? name, value]])),
  );
}

/** Fills a form as a user would, in the order of its fields. */
export async function fillForm(
  form: HTMLFormElement,
  values: Record<string, unknown>,
  signal: AbortSignal,
): Promise<FillResult> {
  const changed: string[] = [];
  const left = byKey(form, values);
  const errors = new Map(
    [...left.keys()].map((name) => [name, 'The form has no field of this name that may be filled.']),
  );
  // One value may bring in another field or its options, so go round again for as long as something changes.
  for (let count = -1; left.size && count < changed.length;) {
    count = changed.length;
    for (const [name, group] of writableFields(form)) {
      if (!left.has(name) || !group.fields.every((field) => isExposed(field, form))) continue;
      signal.throwIfAborted();
      const { isChanged, refusal } = await fillGroup(group, left.get(name));
      if (isChanged) changed.push(name);
      if (refusal) errors.set(name, refusal);
      else for (const each of [left, errors]) each.delete(name);
    }
    await nextTask();
  }
  for (const [name, { fields }] of exposedFields(form)) {
    const message = fields.find((field) => field.validationMessage)?.validationMessage;
    if (message && !errors.has(name)) errors.set(name, message);
  }
  return { changed, errors: Object.fromEntries(errors) };
}
