import type { Tool } from '@ag-ui/core';
import { flag } from '../flag.js';
import { KitError } from '../../errors.js';
import { MAX_CONTEXT_CHARACTERS } from '../../limits.js';
import { controlsOf, formValues, valueOfField } from './fields.js';
import { fillForm } from './fill.js';
import { formParameters } from './parameters.js';
import { isField } from './secret-fields.js';

function assertForm(element: Element): asserts element is HTMLFormElement {
  if (element instanceof HTMLFormElement) return;
  throw new KitError('INVALID_SETTING', `<agent-tool for="${element.id}"> must name a <form>.`);
}

/** A word that is neither on nor off must not pass for leave to submit. */
function checkSubmit(element: Element, name: string): void {
  const value = element.getAttribute(name);
  if (!flag(value) || ['', 'true', 'yes', 'on', '1', name].includes(value!.toLowerCase())) return;
  throw new KitError(
    'INVALID_SETTING',
    `${name}="${value}" is not known, so the tool is not offered. Use true or false.`,
  );
}

/** A form as a tool, by the page's name and description for it or else by its WebMCP attributes. */
export function describeForm(form: Element, given: Element & { name?: string; description?: string }): Tool {
  assertForm(form);
  checkSubmit(given, 'submit');
  checkSubmit(form, 'toolautosubmit');
  const name = given.name || form.getAttribute('toolname');
  if (!name) throw new KitError('INVALID_SETTING', '<agent-tool> needs a name, or its form a toolname.');
  const description = given.description || (form.getAttribute('tooldescription') ?? '');
  return { name, description, parameters: formParameters(form) };
}

/** Submits as the Enter key would: by the first submit button, whose name and address count, unless it is disabled. */
function submitForm(form: HTMLFormElement): boolean {
  // Fields named like these members would shadow them.
  const { checkValidity, requestSubmit } = HTMLFormElement.prototype;
  const button = controlsOf(form).find((control) => control.matches('button, input') && control.type === 'submit');
  if (button?.matches(':disabled') || !checkValidity.call(form)) return false;
  requestSubmit.call(form, button);
  return true;
}

/** Fills a form and, with `submit`, sends it if it is valid. The result is written for a model. */
export async function useForm(
  form: Element,
  values: Record<string, unknown>,
  submit: boolean,
  signal: AbortSignal,
): Promise<object> {
  assertForm(form);
  const { changed, errors } = await fillForm(form, values, signal);
  signal.throwIfAborted();
  const submitted = submit && !Object.keys(errors).length && submitForm(form);
  const note = submit && !submitted && 'The form is not ready, so it was not submitted.';
  return { changed, errors, submitted, ...(note && { note }) };
}

/** What an agent may know of an element: a form's values, a field's value, or else its text. */
export function readElement(element: Element): unknown {
  if (element instanceof HTMLFormElement) return formValues(element);
  if (isField(element)) return valueOfField(element);
  // `innerText` leaves out what is hidden, but only while the element itself is shown.
  const copy = element.checkVisibility() ? undefined : (element.cloneNode(true) as Element);
  copy?.querySelectorAll('script, style, textarea, select, [hidden]').forEach((each) => each.remove());
  const text = (copy ? copy.textContent : ((element as HTMLElement).innerText ?? element.textContent)).trim();
  if (text.length <= MAX_CONTEXT_CHARACTERS) return text;
  return `${text.slice(0, MAX_CONTEXT_CHARACTERS)}\n[cut after ${MAX_CONTEXT_CHARACTERS} characters]`;
}
