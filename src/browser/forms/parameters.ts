import { choicesOf, type FieldGroup, writableFields } from './fields.js';
import { labelOf } from './labels.js';

const SPELLINGS: Record<string, string | undefined> = {
  date: 'YYYY-MM-DD',
  time: 'HH:mm',
  'datetime-local': 'YYYY-MM-DDTHH:mm',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
  email: 'an email address',
  url: 'an absolute URL',
};

function describe(key: string, group: FieldGroup): string {
  const { fields, kind } = group;
  const [field] = fields;
  const isSet = kind !== 'boolean' && /^(radio|checkbox)$/.test(field.type);
  const labelled = isSet ? field.closest('fieldset, [role=radiogroup], [role=group]') : field;
  const stated = [...fields, labelled].map((each) => each?.getAttribute('toolparamdescription')).find(Boolean);
  const choices = kind.endsWith('-of')
    ? choicesOf(group).filter(({ value, label }) => value && label && label !== value)
    : [];
  const note = (lead: string, attribute: string): string | false =>
    kind === 'text' && field.hasAttribute(attribute) && `${lead} ${field.getAttribute(attribute)}`;
  const step = field.getAttribute('step') ?? '';
  const notes = [
    SPELLINGS[field.type],
    note('from', 'min'),
    note('until', 'max'),
    note('matching', 'pattern'),
    kind === 'number' && !/^(1|any|)$/i.test(step) && `in steps of ${step}`,
    // Not `required` in the schema: a model would make up what the user has not said.
    fields.some((each) => each.hasAttribute('required')) && 'required',
    ...choices.map(({ value, label }) => `${JSON.stringify(value)}: ${label}`),
  ].filter(Boolean);
  const name = field.getAttribute('name')!;
  const label = stated ?? ((labelled && labelOf(labelled)) || (!key.startsWith(name) && name));
  return [label, notes.length && `(${notes.join('; ')})`].filter(Boolean).join(' ');
}

function typeOf(group: FieldGroup): Record<string, unknown> {
  const [field] = group.fields;
  const bound = (name: string): number | undefined => {
    const value = parseFloat(field.getAttribute(name) ?? '');
    return Number.isFinite(value) ? value : undefined;
  };
  const choice = (): object => {
    const values = [...new Set(choicesOf(group).map(({ value }) => value))].filter(Boolean);
    return { type: 'string', enum: values.length ? values : undefined };
  };
  switch (group.kind) {
    case 'boolean':
      return { type: 'boolean' };
    case 'one-of':
      return { ...choice() };
    case 'any-of':
      return { type: 'array', items: choice() };
    case 'text':
      return { type: 'string', minLength: bound('minlength'), maxLength: bound('maxlength') };
    case 'number': {
      const isRange = field.type === 'range';
      const [minimum, maximum] = [
        bound('min') ?? (isRange ? 0 : undefined),
        bound('max') ?? (isRange ? 100 : undefined),
      ];
      const whole = !field.matches('[step=any i]') && [bound('step') ?? 1, minimum ?? 0].every(Number.isInteger);
      return { type: whole ? 'integer' : 'number', minimum, maximum };
    }
  }
}

/** JSON Schema for a form as it is now. Every field is optional, so that an agent can fill what it knows. */
export function formParameters(form: HTMLFormElement): Record<string, unknown> {
  const properties = Array.from(writableFields(form), ([name, group]) => [
    name,
    { ...typeOf(group), description: describe(name, group) || undefined },
  ]);
  // The round trip drops the keywords that are unset.
  return JSON.parse(JSON.stringify({ type: 'object', properties: Object.fromEntries(properties) }));
}
