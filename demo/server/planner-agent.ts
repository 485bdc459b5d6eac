import { A2UIMiddleware } from '@ag-ui/a2ui-middleware';
import { AbstractAgent, type BaseEvent, EventType, type Middleware, type RunAgentInput } from '@ag-ui/client';
import { type MCPClientConfig, MCPAppsMiddleware } from '@ag-ui/mcp-apps-middleware';
import type { LanguageModel } from 'ai';
import { from, Observable } from 'rxjs';
import { modelEvents } from './model-events.js';
import type { AgentRun, Pause, Scene } from './scene.js';

export interface Parts {
  model: LanguageModel;
  scenes: Scene[];
  pause: Pause;
}

/** An ordinary AG-UI agent object, which is what the official middleware wraps. */
class PlannerAgent extends AbstractAgent {
  constructor(private parts: Parts) {
    super();
  }

  override clone(): PlannerAgent {
    return Object.assign(super.clone(), { parts: this.parts });
  }

  run(input: RunAgentInput): Observable<BaseEvent> {
    const { model, scenes, pause } = this.parts;
    return new Observable((subscriber) => {
      const stop = new AbortController();
      const run: AgentRun = { pause, patchState: (delta) => subscriber.next({ type: EventType.STATE_DELTA, delta }) };
      const tools = Object.assign({}, ...scenes.map((scene) => scene.agentTools?.(run)));
      subscriber.add(() => stop.abort());
      return from(modelEvents(model, input, tools, stop.signal) as AsyncIterable<BaseEvent>).subscribe(subscriber);
    });
  }
}

export function plannerAgent(parts: Parts, mcpServers: MCPClientConfig[]): AbstractAgent {
  // This package's types name the CommonJS declarations of `@ag-ui/client`, which TypeScript takes for other classes.
  const a2ui = new A2UIMiddleware({ injectA2UITool: true }) as unknown as Middleware;
  return new PlannerAgent(parts).use(new MCPAppsMiddleware({ mcpServers }), a2ui);
}
