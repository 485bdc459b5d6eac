import { MAX_CONTEXT_CHARACTERS } from '../../limits.js';
import { formValues } from './fields.js';
import { fillForm } from './fill.js';
import { isField, isSecretField } from './secret-fields.js';

export { formParameters } from './parameters.js';

/** Fills a form and, with `submit`, sends it if it is valid. The result is written for a model. */
export async function useForm(
  form: HTMLFormElement,
  values: Record<string, unknown>,
  submit: boolean,
): Promise<object> {
  const { changed, errors } = await fillForm(form, values);
  // Fields named like these methods would shadow them.
  const { checkValidity, requestSubmit } = HTMLFormElement.prototype;
  const submitted = submit && !Object.keys(errors).length && checkValidity.call(form);
  if (submitted) requestSubmit.call(form);
  const note = submit && !submitted && 'The form is not valid yet, so it was not submitted.';
  return { changed, errors, submitted, ...(note && { note }) };
}

/** What an agent may know of an element: a form's values, a field's value, or else its text. */
export function readElement(element: Element): unknown {
  if (element instanceof HTMLFormElement) return formValues(element);
  if (isField(element)) return isSecretField(element) || element.type === 'hidden' ? undefined : element.value;
  // `innerText` leaves out what is hidden, but only while the element itself is shown.
  const copy = element.checkVisibility() ? undefined : (element.cloneNode(true) as Element);
  copy?.querySelectorAll('script, style, textarea, select, [hidden]').forEach((each) => each.remove());
  const text = (copy ? copy.textContent : ((element as HTMLElement).innerText ?? element.textContent)).trim();
  if (text.length <= MAX_CONTEXT_CHARACTERS) return text;
  return `${text.slice(0, MAX_CONTEXT_CHARACTERS)}\n[cut after ${MAX_CONTEXT_CHARACTERS} characters]`;
}
