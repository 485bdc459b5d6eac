import { html, nothing, type TemplateResult } from 'lit';
import { asText, isObject, type JsonObject } from '../../src/json/values.js';
import { inSheets } from '../../src/browser/sheets.js';
import { MAX_QUESTION_PIECES } from '../../src/limits.js';
import type { InterruptViewProps } from './types.js';
import type { ChatLabels } from './further-labels.js';
import { textButton } from './buttons.js';

interface FieldSchema {
  type?: string;
  title?: string;
  description?: string;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  properties?: Record<string, FieldSchema>;
  required?: string[];
}

const isNumber = ({ type }: FieldSchema): boolean => type === 'number' || type === 'integer';
const isJson = ({ type }: FieldSchema): boolean => type === 'object' || type === 'array';

function control(schema: FieldSchema, required: boolean, value: unknown): TemplateResult {
  if (Array.isArray(schema.enum)) {
    return html`<select class="field" ?required=${required}>
      <option></option>
      ${schema.enum.map((choice, index) => html`<option value=${index} ?selected=${choice === value}>${asText(choice)}</option>`)}
    </select>`;
  }
  if (schema.type === 'boolean') return html`<input type="checkbox" ?checked=${value === true} />`;
  return html`<input
    class="field"
    dir="auto"
    type=${isNumber(schema) ? 'number' : 'text'}
    step=${schema.type === 'integer' ? 1 : 'any'}
    min=${schema.minimum ?? nothing}
    max=${schema.maximum ?? nothing}
    value=${asText(value)}
    ?required=${required}
    @input=${(event: Event) => (event.target as HTMLInputElement).setCustomValidity('')}
  />`;
}

function read(schema: FieldSchema, field: HTMLInputElement, labels: ChatLabels): unknown {
  if (field.type === 'checkbox') return field.checked;
  if (!field.value) return undefined;
  if (Array.isArray(schema.enum)) return schema.enum[Number(field.value)];
  if (isNumber(schema)) return field.valueAsNumber;
  try {
    return isJson(schema) ? JSON.parse(field.value) : field.value;
  } catch {
    field.setCustomValidity(labels.invalidJson);
    return undefined;
  }
}

const heading = ({ message }: InterruptViewProps['interrupt'], labels: ChatLabels): TemplateResult =>
  html`<p dir="auto">${inSheets(asText(message) || labels.needsAnswer)}</p>`;

/** Stands in for a form that would hold up the page. Part of it would give a wrong choice, so none is offered. */
export const refusedForm = ({ interrupt, cancel }: InterruptViewProps, labels: ChatLabels): TemplateResult =>
  html`<div class="card question" part="interrupt">
    ${heading(interrupt, labels)}
    <span class="failure" role="alert" dir="auto"
      >This form is past the limit of ${MAX_QUESTION_PIECES} options, or as much in fields and text.</span
    >
    <div class="choices">${textButton(labels.cancel, () => cancel())}</div>
  </div>`;

/** The default prompt for an interrupt: a form made from its `responseSchema`, or one text field. */
export function interruptForm({ interrupt, respond, cancel }: InterruptViewProps, labels: ChatLabels): TemplateResult {
  const schema = (interrupt.responseSchema ?? {}) as FieldSchema;
  const fields = Object.entries(schema.properties ?? { [labels.message]: schema }).map(
    ([name, field]) => [name, field ?? {}] as const,
  );
  const isRequired = (name: string): boolean =>
    !schema.properties || (Array.isArray(schema.required) && schema.required.includes(name));
  const { mayHaveRun, earlierAnswer } = (interrupt.metadata ?? {}) as JsonObject;
  const valueOf = (name: string, field: FieldSchema): unknown => {
    if (!mayHaveRun) return field.default;
    return schema.properties && isObject(earlierAnswer) ? earlierAnswer[name] : earlierAnswer;
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const controls = form.querySelectorAll<HTMLInputElement>('input, select');
    const answers = fields.map(([name, field], index) => [name, read(field, controls[index]!, labels)] as const);
    if (!form.reportValidity()) return;
    respond(
      schema.properties ? Object.fromEntries(answers.filter(([, value]) => value !== undefined)) : answers[0]![1],
    );
  };
  return html`<form class="card question" part="interrupt" @submit=${submit}>
    ${heading(interrupt, labels)}
    ${fields.map(([name, field]) => html`<label>${inSheets(asText(field.title ?? field.description ?? name))}${control(field, isRequired(name), valueOf(name, field))}</label>`)}
    ${mayHaveRun ? html`<div class="note">${labels.answerInDoubt}</div>` : nothing}
    <div class="choices">
      ${textButton(labels.cancel, () => cancel())}<button class="button primary" part="button">${labels.submit}</button>
    </div>
  </form>`;
}
