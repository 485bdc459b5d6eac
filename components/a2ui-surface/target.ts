import type { Message } from '@ag-ui/core';
import type { Engine } from '../../src/a2ui/engine.js';
import { surfaceIdOf } from '../../src/a2ui/envelope.js';
import type { JsonObject } from '../../src/a2ui/messages.js';
import type { AgentClient } from '../../src/agent/client.js';
import type { A2uiSurface } from './a2ui-surface.js';
import { operationsOf, returnAction } from './activity-forms.js';
import { COPILOTKIT_ACTIVITY, MIDDLEWARE_ACTIVITY, linkOf } from './link.js';

/** Draws, in a surface element in the page, the activities whose `target` names it. */
export class Target {
  private agent?: AgentClient;
  private names: string[] = [];
  private unobserve?: () => void;
  private readonly drawn = new Map<string, { activityType: string; content: JsonObject; surfaceIds: Set<string> }>();

  constructor(
    private readonly host: A2uiSurface,
    private readonly engine: Engine,
  ) {
    host.addEventListener('a2ui-message', ({ detail }) => {
      const activity = this.activityOf(surfaceIdOf(detail));
      if (activity && this.agent) returnAction(this.agent, activity.activityType, detail, engine);
    });
  }

  draws(surfaceId: string): boolean {
    return Boolean(this.activityOf(surfaceId));
  }

  follow(agent: AgentClient | undefined): void {
    const names = [this.host.id, this.host.surfaceId ?? ''].filter(Boolean);
    if (this.unobserve && agent === this.agent && names.join() === this.names.join()) return;
    this.pause();
    this.agent = agent;
    this.names = names;
    this.drawAll();
    if (!agent) return;
    this.unobserve = agent.observe((notice) => {
      if (notice.type === 'messages' && notice.id) this.draw(agent.thread.transcript.get(notice.id));
      else if (notice.type === 'messages' || notice.type === 'thread') this.drawAll();
    });
    const { targets, inChat } = linkOf(agent);
    for (const name of names) targets.set(name, this.host);
    inChat.forEach((redraw) => redraw());
  }

  pause(): void {
    this.unobserve?.();
    this.unobserve = undefined;
    if (!this.agent) return;
    const { targets, inChat } = linkOf(this.agent);
    for (const name of this.names) if (targets.get(name) === this.host) targets.delete(name);
    inChat.forEach((redraw) => redraw());
  }

  private activityOf(surfaceId: string): { activityType: string } | undefined {
    return [...this.drawn.values()].find(({ surfaceIds }) => surfaceIds.has(surfaceId));
  }

  private drawAll(): void {
    for (const id of this.drawn.keys()) if (!this.agent?.thread.transcript.get(id)) this.drop(id);
    this.agent?.messages.forEach((message) => this.draw(message));
  }

  private draw(message: Message | undefined): void {
    if (message?.role !== 'activity') return;
    const { id, activityType, content } = message;
    if (activityType !== MIDDLEWARE_ACTIVITY && activityType !== COPILOTKIT_ACTIVITY) return;
    if (!this.names.includes(content.target as string)) return this.drop(id);
    if (this.drawn.get(id)?.content === content) return;
    const operations = operationsOf(content);
    this.drawn.set(id, { activityType, content, surfaceIds: new Set(operations.map(surfaceIdOf)) });
    this.engine.sync(operations, `activity ${id}`);
  }

  private drop(id: string): void {
    if (this.drawn.delete(id)) this.engine.sync([], `activity ${id}`);
  }
}
