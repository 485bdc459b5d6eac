import { AgentClient, registerComponent } from 'agentic-elements';
import { AgentViews, reactView, useAgent } from 'agentic-elements/react';
import { useState } from 'react';
import { Country, StopCard } from './stop-card';

const agent = new AgentClient<{ budget?: number }>({ endpoint: '/api/agent' });
const view = reactView(StopCard);
const city = { type: 'object', properties: { city: { type: 'string' } } } as const;
registerComponent({ name: 'StopCard', props: city, roles: { child: 'child' }, view });

export function App() {
  const { state, status } = useAgent(agent, { on: ['state', 'status'] });
  const [stops, setStops] = useState<string[]>([]);
  const [outcome, setOutcome] = useState('');
  return (
    <Country value="Vietnam">
      <p id="summary">
        {status} · budget {state.budget ?? 0} · {stops.join(', ')} · {outcome}
      </p>
      <agent-chat agent={agent} suggestions={['Add Hue']} onagent-run-end={(event) => setOutcome(event.detail.outcome)}>
        <agent-tool
          name="add_stop"
          description="Add a stop"
          parameters={city}
          view={view}
          handler={(input) => setStops([...stops, input.city])}
        />
      </agent-chat>
      <AgentViews />
    </Country>
  );
}
