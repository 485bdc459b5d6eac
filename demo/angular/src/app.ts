import { Component, CUSTOM_ELEMENTS_SCHEMA, DestroyRef, inject, signal } from '@angular/core';
import { AgentClient, registerComponent } from 'agentic-elements';
import { agentSignal, angularView } from 'agentic-elements/angular';
import { COUNTRY, StopCard } from './stop-card';

@Component({
  selector: 'app-root',
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  providers: [{ provide: COUNTRY, useValue: 'Vietnam' }],
  template: `
    <p id="summary">
      {{ live().status }} · budget {{ live().state.budget ?? 0 }} · {{ stops().join(', ') }} · {{ outcome() }}
    </p>
    <agent-chat [agent]="agent" [suggestions]="['Add Hue']" (agent-run-end)="outcome.set($event.detail.outcome)">
      <agent-tool name="add_stop" description="Add a stop" [parameters]="city" [view]="view" [handler]="addStop" />
    </agent-chat>
  `,
})
export class App {
  readonly agent = new AgentClient<{ budget?: number }>({ endpoint: '/api/agent' });
  readonly view = angularView(StopCard);
  readonly city = { type: 'object', properties: { city: { type: 'string' } } };
  readonly live = agentSignal(this.agent, { on: ['state', 'status'] });
  readonly stops = signal<string[]>([]);
  readonly outcome = signal('');
  readonly addStop = (input: { city: string }) => this.stops.update((stops) => [...stops, input.city]);

  constructor() {
    const { city: props, view } = this;
    inject(DestroyRef).onDestroy(registerComponent({ name: 'StopCard', props, roles: { child: 'child' }, view }));
  }
}
