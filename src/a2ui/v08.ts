import { parseOr } from '../json/values.js';
import { toText } from './expression.js';
import { type JsonObject, invalid } from './messages.js';
import { checkDepth } from './pointer.js';
import { asList, asObject, relativePath, translateComponent } from './v08-components.js';

/**
 * What the v0.8 translator makes of one message: operations in v0.9 spelling, without `version`.
 *
 * The engine creates the surface on its first operation, repeats templates over maps too, reads `/name` inside a
 * template as relative to the item, and answers with `userAction`.
 */
type V08Operation =
  | { updateComponents: { surfaceId: string; components: JsonObject[] } }
  /** With `seed`, the value is written only where the model has none yet. */
  | { updateDataModel: { surfaceId: string; path?: string; value: unknown; seed?: boolean } }
  | { beginRendering: { surfaceId: string; root: string; catalogId?: string; theme?: JsonObject } }
  | { deleteSurface: { surfaceId: string } };

const parseEmbeddedJson = (text: unknown): unknown =>
  typeof text === 'string' && /^\s*[[{]/.test(text) ? parseOr(text, text) : text;

function readContents(contents: unknown, depth = 0): unknown {
  checkDepth(depth);
  const entries = asList(contents).map(({ key, valueMap, valueString, valueNumber, valueBoolean }) => [
    toText(key),
    valueMap
      ? readContents(valueMap, depth + 1)
      : (parseEmbeddedJson(valueString) ?? valueNumber ?? valueBoolean ?? null),
  ]);
  return entries.length === 1 && entries[0]![0] === '.' ? entries[0]![1] : Object.fromEntries(entries);
}

function listIn(body: JsonObject, name: string): JsonObject[] {
  if (Array.isArray(body[name])) return asList(body[name]);
  invalid(`This v0.8 message needs a list of ${name}.`);
}

/** Turns a v0.8 message into the engine's operations. */
export function translate(message: JsonObject): V08Operation[] {
  const body = asObject(
    message.beginRendering ?? message.surfaceUpdate ?? message.dataModelUpdate ?? message.deleteSurface,
  );
  const { surfaceId = 'default', root, catalogId } = body;
  if (typeof surfaceId !== 'string') invalid('The surfaceId must be a string.');

  if (message.beginRendering) {
    if (typeof root !== 'string') invalid('beginRendering needs the id of its root.');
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
  invalid(
    'It has no "version", and a v0.8 message needs beginRendering, surfaceUpdate, dataModelUpdate or deleteSurface.',
  );
}
