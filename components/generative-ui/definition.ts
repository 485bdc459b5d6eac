import { componentSignature, functionSignature } from '../../src/a2ui/describe-briefly.js';
import type { JsonObject } from '../../src/json/values.js';
import type { Vocabulary } from './vocabulary.js';

const PURPOSE =
  'Draws interactive UI in the conversation. Use it when a form, table, chart or card serves the user better than text. ' +
  'Say anything else first: a call that succeeds ends your turn. ' +
  "Call it again with the same surfaceId to add or replace components by id, or to change data. The user's actions come back as messages.";

const GRAMMAR = `A flat A2UI v1.0 list, parents first. Each item is {"id","component",...props}, and one has the id "root".
Id: another item's id. Ids: [Id], or {"componentId":Id,"path":"/list"} to repeat one per list item, where paths without "/" are relative.
Any value may be {"@path":"/pointer"} into dataModel, or {"@call":name,"args":{}}. Bind every input's value to a path.
Action: {"event":{"name":"save","context":{"key":{"@path":"/x"}}}}. Put in context all that you need back.
Any item may add "weight":number (flex) and "@checks":[{"condition":call,"message":string}].
Components (?: optional, [T]: list):`;

/**
 * The tool as a model sees it. It keeps to the schema keywords that OpenAI, Anthropic and Gemini all take. Gemini
 * refuses an object with no properties and may drop undeclared ones, hence `props` and `jsonText`.
 * The catalog is part of the tool because many agents ignore context, and sits in a parameter because some
 * providers cap a tool's own description.
 */
export function definitionOf({ components, functions }: Vocabulary): { description: string; parameters: JsonObject } {
  const callable = [...functions.values()].filter(({ allowedCallers }) => allowedCallers !== 'agentOnly');
  const catalog = [
    GRAMMAR,
    ...Array.from(components.values(), ({ definition }) => componentSignature(definition)),
    `Functions: ${['formatString(value:"Hi ${/name}")', ...callable.map(functionSignature)].join(' ')}`,
  ];
  const item = {
    id: { type: 'string' },
    component: { type: 'string' },
    props: { type: 'string', description: 'Only if you cannot add props to the item itself: them, as JSON text.' },
  };
  return {
    description: PURPOSE,
    parameters: {
      type: 'object',
      properties: {
        surfaceId: { type: 'string', description: 'A short name for the surface. Write it first.' },
        components: {
          type: 'array',
          description: catalog.join('\n'),
          items: { type: 'object', properties: item, required: ['id', 'component'] },
        },
        dataModel: {
          type: 'object',
          description: 'The data that paths read, under any keys.',
          properties: {
            jsonText: { type: 'string', description: 'Only if you cannot add keys: the data, as JSON text.' },
          },
        },
      },
      required: ['surfaceId', 'components'],
    },
  };
}
