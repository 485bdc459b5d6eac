import { checkComponent } from '../../src/a2ui/check-component.js';
import { componentSignature } from '../../src/a2ui/describe-briefly.js';
import { type Reference, isChild, referencesIn } from '../../src/a2ui/roles.js';
import { safeLink, judgeMedia } from '../../src/browser/url-policy.js';
import { type JsonObject, asText } from '../../src/json/values.js';
import { MAX_TREE_DEPTH, MAX_UI_MISTAKES, MAX_VALUE_DEPTH } from '../../src/limits.js';
import type { UiArguments } from './arguments.js';
import { repairComponent } from './repair.js';
import type { Vocabulary } from './vocabulary.js';

interface Node {
  type: string;
  children: Reference[];
  faults: string[];
}

const isRefused = ({ role, value }: Reference): boolean =>
  role === 'link' ? !safeLink(value) : role === 'media' && judgeMedia(value).action === 'refuse';

function callsIn(value: unknown, depth = 0): unknown[] {
  if (typeof value !== 'object' || !value || depth > MAX_VALUE_DEPTH) return [];
  const inner = Object.values(value).flatMap((each) => callsIn(each, depth + 1));
  return '@call' in value ? [value['@call'], ...inner] : inner;
}

function nodeOf(raw: JsonObject, { components, functions }: Vocabulary): Node {
  const node: Node = { type: asText(raw.component), children: [], faults: [] };
  const definition = components.get(node.type)?.definition;
  if (!definition) {
    node.faults.push(node.type ? `there is no component "${node.type}"` : '"component" is required');
    return node;
  }
  const { problems, props, schema } = checkComponent(raw, definition);
  node.faults.push(...problems.map(({ message }) => message));
  for (const name of new Set(callsIn(raw).map(asText))) {
    if (!functions.has(name) && !/^(formatString|@index)$/.test(name))
      node.faults.push(`there is no function "${name}"`);
  }
  const references = referencesIn(props, schema);
  node.children = references.filter(isChild);
  if (references.some(isRefused)) node.faults.push('its address is not allowed; use https');
  return node;
}

/** Walks down from the root, adding faults of structure. Returns the ids that it reached. */
function walk(nodes: Map<string, Node>, { components }: Vocabulary): Set<string> {
  const reached = new Set<string>();
  const visit = (id: string, parentType: string, ancestors: string[], depth: number): void => {
    const node = nodes.get(id)!;
    const { allowedParents } = components.get(node.type)?.definition ?? {};
    const { allowedChildren } = components.get(parentType)?.definition ?? {};
    if (allowedParents?.includes(parentType) === false || allowedChildren?.includes(node.type) === false) {
      node.faults.push(`it is not allowed inside ${parentType}`);
    }
    if (reached.has(id)) return;
    reached.add(id);
    if (depth > MAX_TREE_DEPTH) return void node.faults.push(`it is nested more than ${MAX_TREE_DEPTH} deep`);
    const line = [...ancestors, id];
    for (const { role, value: child } of node.children) {
      if (!nodes.has(child)) node.faults.push(`its child "${child}" does not exist`);
      // A template may repeat an ancestor, as a tree does: its data ends the recursion.
      else if (role === 'repeated') visit(child, node.type, [], depth + 1);
      else if (line.includes(child)) node.faults.push(`its child "${child}" contains it, which makes a cycle`);
      else visit(child, node.type, line, depth + 1);
    }
  };
  if (nodes.has('root')) visit('root', 'Surface', [], 1);
  return reached;
}

/**
 * What is wrong with a surface once `call` is applied between the `earlier` calls and the `later` ones, which a model
 * that makes parallel calls may have left the rest to. Empty if nothing is.
 */
export function mistakesIn(
  call: UiArguments,
  earlier: UiArguments[],
  vocabulary: Vocabulary,
  later: UiArguments[] = [],
): string[] {
  const mistakes = [...call.mistakes];
  const raws = new Map<string, JsonObject>();
  const apply = (calls: UiArguments[]): void => {
    for (const given of calls.flatMap(({ components }) => components)) {
      const raw = repairComponent(given, vocabulary);
      if (raw) raws.set(raw.id, raw);
    }
  };
  apply(earlier);
  const sent = new Set<string>();
  call.components.forEach((given, at) => {
    const raw = repairComponent(given, vocabulary);
    if (!raw) return void mistakes.push(`Component ${at} must be an object with an "id".`);
    if (sent.has(raw.id)) mistakes.push(`The id "${raw.id}" is used twice.`);
    sent.add(raw.id);
    raws.set(raw.id, raw);
  });
  apply(later);
  if (!raws.has('root')) mistakes.push('No component has the id "root", so nothing is shown.');

  const nodes = new Map(Array.from(raws, ([id, raw]) => [id, nodeOf(raw, vocabulary)]));
  const reached = walk(nodes, vocabulary);
  const reminders = new Set<string>();
  for (const [id, { type, faults }] of nodes) {
    if (!faults.length || !(reached.has(id) || sent.has(id))) continue;
    mistakes.push(`Component "${id}" (${type}): ${faults.slice(0, MAX_UI_MISTAKES).join('; ')}.`);
    const definition = vocabulary.components.get(type)?.definition;
    reminders.add(
      definition ? componentSignature(definition) : `Components: ${[...vocabulary.components.keys()].join(', ')}.`,
    );
  }
  const more = mistakes.length - MAX_UI_MISTAKES;
  return [...mistakes.slice(0, MAX_UI_MISTAKES), ...(more > 0 ? [`And ${more} more.`] : []), ...reminders];
}
