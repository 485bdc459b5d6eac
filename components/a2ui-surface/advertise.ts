import type { Catalog } from '../../src/a2ui/catalog.js';
import { copyOf } from '../../src/a2ui/data-model.js';
import { dataModelsOf, describeComponents } from '../../src/a2ui/describe.js';
import { mapEntries, toText } from '../../src/a2ui/expression.js';
import { CatalogSet, jsonSchemaOf, propsSchemaOf } from '../../src/a2ui/lookup.js';
import type { AnyComponent } from '../../src/a2ui/component.js';
import { type JsonObject, isObject } from '../../src/a2ui/messages.js';
import { flatten } from '../../src/a2ui/prop-schema.js';
import type { Surface } from '../../src/a2ui/surface.js';
import type { AgentClient } from '../../src/agent/client.js';
import type { RequestHook } from '../../src/agent/run-input.js';
import { hideServerRenderCall, operationsOf } from './activity-forms.js';
import { withBuiltIn } from './catalogs.js';
import { COPILOTKIT_ACTIVITY, linkOf } from './link.js';

/** The middleware finds its entry by these exact words. */
const SCHEMA_ENTRY =
  'A2UI Component Schema — available components for generating UI surfaces. Use these component names and properties when creating A2UI operations.';

// CopilotKit ignores an envelope with more or longer rejections.
const REJECTIONS = 20;
const REJECTION_LENGTH = 500;

/** CopilotKit lists children and actions apart from the other props. */
function inCopilotKitForm(definition: AnyComponent): JsonObject {
  const schema = propsSchemaOf(definition);
  // Its runtime refuses any key that is not listed.
  const properties: JsonObject = { weight: { type: 'number' } };
  const slots: JsonObject = {};
  const events: JsonObject = {};
  for (const [name, declared] of Object.entries(schema.properties ?? {})) {
    const { a2ui: role, ...plain } = flatten(declared, schema);
    if (role === 'child' || role === 'children') slots[name] = role === 'child' ? 'single' : 'multiple';
    else if (role === 'action') events[name] = { parameters: { type: 'object' } };
    else properties[name] = plain;
  }
  if ('value' in properties || Object.keys(events).length) properties.checks = { type: 'array' };
  const required = schema.required?.filter((name) => name in properties);
  return { description: definition.description, props: { type: 'object', properties, required }, slots, events };
}

function liveSurfaces(agent: AgentClient): Surface[] {
  const { targets, inChat } = linkOf(agent);
  const elements = new Set([...targets.values(), ...inChat.keys()]);
  return [...elements].flatMap(({ controller }) => [...(controller?.renderer.engine.surfaces.values() ?? [])]);
}

/** The surfaces in the thread. The model cannot update one that is left out. */
function surfacesOf(agent: AgentClient, live: Surface[]): JsonObject {
  const entries = agent.messages.flatMap((message) => {
    if (message.role !== 'activity' || message.activityType !== COPILOTKIT_ACTIVITY) return [];
    const { surfaceId, target = 'chat', rejected, status } = message.content as JsonObject;
    const surface = live.find(({ id }) => id === surfaceId);
    const last = operationsOf(message.content).at(-1);
    const ended = isObject(last) && last.deleteSurface ? 'deleted' : status === 'error' ? 'failed' : undefined;
    const dataModel = surface?.sendDataModel && isObject(surface.data.value) ? copyOf(surface.data.value) : undefined;
    const reasons = (Array.isArray(rejected) ? (rejected as JsonObject[]) : [])
      .slice(-REJECTIONS)
      .map(({ reason }) => toText(reason).slice(0, REJECTION_LENGTH));
    return [[surfaceId as string, { target, dataModel, rejected: reasons, status: ended }] as const];
  });
  return Object.fromEntries(entries);
}

/** Neither activity has a channel for errors, so the faults that still stand go with the next request. */
function faultsOf(live: Surface[]): string {
  const faults = live.flatMap((surface) =>
    [...surface.components].flatMap(([id, { problems = [] }]) =>
      Array.from(problems, (cause) =>
        `Surface "${surface.id}", component "${id}": ${cause}`.slice(0, REJECTION_LENGTH),
      ),
    ),
  );
  return faults.slice(-REJECTIONS).join('\n');
}

/** Tells the server what the page can draw. `isOffered` says that the page has catalogs, components or targets. */
export async function advertise(
  { context, forwardedProps }: Parameters<RequestHook>[0],
  agent: AgentClient,
  catalogs: readonly Catalog[] | undefined,
  isOffered: boolean,
): Promise<void> {
  const set = new CatalogSet(withBuiltIn(catalogs));
  await set.load();
  // The default catalog's first alias is its v0.9 id, the version that the middleware speaks.
  const { id: catalogId, isDefault, aliases = [] } = set.catalogs[0]!;
  const { components, functions } = set.withId();
  const live = liveSurfaces(agent);
  const surfaces = surfacesOf(agent, live);
  for (const surface of live) {
    const { version = 'v0.9' } = surface.dialect;
    if (!surface.sendDataModel) continue;
    const alike = live.filter(({ dialect }) => dialect.protocol === surface.dialect.protocol);
    Object.assign(forwardedProps, dataModelsOf(alike, version));
  }
  const faults = faultsOf(live);
  if (faults) context.push({ description: 'What the page could not draw in your A2UI surfaces', value: faults });
  const isCopilotKit = /copilotkit/i.test(agent.options.protocol ?? '');
  const usesMiddleware = live.some(({ dialect }) => dialect.protocol === '0.9');
  // The page's render_ui tool has a shorter description of its own.
  const needsEntry = (isOffered || usesMiddleware) && !agent.tools.get('render_ui');
  if (needsEntry && !context.some((entry) => 'description' in entry && entry.description === SCHEMA_ENTRY)) {
    const value = JSON.stringify({
      catalogId: isDefault ? aliases[0] : catalogId,
      components: describeComponents(components.values()),
    });
    context.push({ description: SCHEMA_ENTRY, value });
  }
  if (!isCopilotKit && !Object.keys(surfaces).length) return;

  const described = mapEntries(Object.fromEntries(components), (each, name) => [
    name,
    inCopilotKitForm(each as AnyComponent),
  ]);
  const ownFunctions = Object.fromEntries(
    Array.from(
      functions.values(),
      ({ name, description, parameters }) => [name, { description, parameters: jsonSchemaOf(parameters) }] as const,
    ).filter(([, { description }]) => description),
  );
  hideServerRenderCall(agent);
  const capabilities = (protocolVersion: string): JsonObject => ({
    supportedCatalogIds: [catalogId],
    inlineCatalogs: [{ catalogId, protocolVersion, components: described, functions: ownFunctions }],
  });
  const own = forwardedProps.copilotkit as { ui?: { metadata?: { extensions?: JsonObject } } } | undefined;
  const regions = Array.from(linkOf(agent).targets.keys(), (id) => ({ id, kind: 'inline' }));
  const extensions = {
    copilotkit_format: 3,
    copilotkit_transport: 'tool',
    copilotkit_targets: [{ id: 'chat', kind: 'chat' }, ...regions],
    copilotkit_surfaces: surfaces,
    copilotkit_contextSent: false,
    ...own?.ui?.metadata?.extensions,
  };
  // Runtimes differ in which of the two version keys they read.
  const ui = { '1.0': capabilities('1.0'), 'v1.0': capabilities('1.0'), ...own?.ui, metadata: { extensions } };
  forwardedProps.copilotkit = { ...own, ui };
}
