// The two forms in which A2UI travels over AG-UI.
import type { Engine } from '../../src/a2ui/engine.js';
import type { A2uiAction, JsonObject } from '../../src/a2ui/messages.js';
import type { AgentClient } from '../../src/agent/client.js';
import { asText } from '../../src/json/values.js';
import { MIDDLEWARE_ACTIVITY } from './link.js';

export function operationsOf(content: JsonObject): unknown[] {
  const operations = content.a2ui_operations ?? content.operations;
  return Array.isArray(operations) ? operations : [];
}

/** CopilotKit's runtime answers `render_ui` itself, and the activity shows the outcome. */
export function hideServerRenderCall(agent: AgentClient): void {
  const name = 'render_ui';
  if (agent.toolViews.get(name) === undefined && !agent.tools.get(name)) agent.addToolView(name, null);
}

/** The words on the control that was used, else the event's name. */
function labelOf({ surfaceId, sourceComponentId, name }: A2uiAction, engine: Engine): string {
  const components = engine.surfaces.get(surfaceId)?.components;
  const source = components?.get(sourceComponentId)?.raw;
  const label = source?.label ?? components?.get(source?.child as string)?.raw.text;
  return typeof label === 'string' ? label : name;
}

/** An action as a message that a person and a model can read. */
export function actionText(action: A2uiAction, engine: Engine): string {
  const secrets = secretsOf(engine, action.surfaceId);
  const mask = (_key: string, value: unknown): unknown => (secrets.has(value) ? '••••' : value);
  const context = JSON.parse(JSON.stringify(action.context, mask)) as JsonObject;
  const details = Object.entries(context).map(([key, value]) => `${key}: ${asText(value)}`);
  return [action.userMessage ?? labelOf(action, engine), ...details].join('\n');
}

/** Returns an outbound envelope's action to the agent, in the way that its activity form expects. */
export function returnAction(agent: AgentClient, activityType: string, message: JsonObject, engine: Engine): void {
  const action = (message.action ?? message.userAction) as A2uiAction | undefined;
  if (!action) return;
  if (activityType === MIDDLEWARE_ACTIVITY) {
    void agent.run({ forwardedProps: { a2uiAction: { userAction: action } } });
    return;
  }
  const extensions = { copilotkit_action: { version: message.version, action } };
  void agent.send(actionText(action, engine), {
    forwardedProps: { copilotkit: { ui: { metadata: { extensions } } } },
  });
}

/** What the surface's password fields hold, which must not appear in the transcript. */
function secretsOf(engine: Engine, surfaceId: string): Set<unknown> {
  const surface = engine.surfaces.get(surfaceId);
  const edits = [...(surface?.edits.all.values() ?? [])];
  return new Set(edits.filter(({ secret, value }) => secret && value).map(({ value }) => value));
}
