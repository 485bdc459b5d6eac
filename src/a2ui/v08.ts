import { KitError } from '../errors.js';
import { MAX_VALUE_DEPTH } from '../limits.js';
import type { V08Operation } from './messages.js';
import { asList, asObject, type Json, relativePath, translateComponent } from './v08-components.js';

function parseEmbeddedJson(text: unknown): unknown {
  if (typeof text !== 'string' || !/^\s*[[{]/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function readContents(contents: unknown, depth = 0): unknown {
  if (depth > MAX_VALUE_DEPTH)
    throw new KitError('VALIDATION_FAILED', `The data is nested over ${MAX_VALUE_DEPTH} deep.`);
  const entries = asList(contents).map(({ key, valueMap, valueString, valueNumber, valueBoolean }) => [
    key,
    valueMap
      ? readContents(valueMap, depth + 1)
      : (parseEmbeddedJson(valueString) ?? valueNumber ?? valueBoolean ?? null),
  ]);
  return entries.length === 1 && entries[0]![0] === '.' ? entries[0]![1] : Object.fromEntries(entries);
}

function listIn(body: Json, name: string): Json[] {
  if (Array.isArray(body[name])) return asList(body[name]);
  throw new KitError('VALIDATION_FAILED', `This v0.8 message needs a list of ${name}.`);
}

/** Turns a v0.8 message into the engine's operations. */
export function translate(message: Json): V08Operation[] {
  const body = asObject(
    message.beginRendering ?? message.surfaceUpdate ?? message.dataModelUpdate ?? message.deleteSurface,
  );
  const { surfaceId = 'default', root, catalogId } = body;
  if (typeof surfaceId !== 'string') throw new KitError('VALIDATION_FAILED', 'The surfaceId must be a string.');

  if (message.beginRendering) {
    if (typeof root !== 'string') throw new KitError('VALIDATION_FAILED', 'beginRendering needs the id of its root.');
    const { primaryColor } = asObject(body.styles);
    const theme = typeof primaryColor === 'string' ? { primaryColor } : undefined;
    return [
      { beginRendering: { surfaceId, root, theme, catalogId: typeof catalogId === 'string' ? catalogId : undefined } },
    ];
  }
  if (message.surfaceUpdate) {
    const seeds: V08Operation[] = [];
    const components = listIn(body, 'components').map((source) =>
      translateComponent(source, (path, value) =>
        seeds.push({ updateDataModel: { surfaceId, path, value, seed: true } }),
      ),
    );
    return [...seeds, { updateComponents: { surfaceId, components } }];
  }
  if (message.dataModelUpdate) {
    return [
      {
        updateDataModel: {
          surfaceId,
          path: `/${relativePath(body.path)}`,
          value: readContents(listIn(body, 'contents')),
        },
      },
    ];
  }
  if (message.deleteSurface) return [{ deleteSurface: { surfaceId } }];
  throw new KitError(
    'VALIDATION_FAILED',
    'It has no "version", and a v0.8 message needs beginRendering, surfaceUpdate, dataModelUpdate or deleteSurface.',
  );
}
