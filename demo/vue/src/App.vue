<script setup lang="ts">
import { AgentClient, registerComponent } from 'agentic-elements';
import { useAgent, vueView } from 'agentic-elements/vue';
import { onUnmounted, provide, ref } from 'vue';
import StopCard from './StopCard.vue';

provide('country', 'Vietnam');
const agent = new AgentClient<{ budget?: number }>({ endpoint: '/api/agent' });
const view = vueView(StopCard);
const city = { type: 'object', properties: { city: { type: 'string' } } };
onUnmounted(registerComponent({ name: 'StopCard', props: city, roles: { child: 'child' }, view }));

const live = useAgent(agent, { on: ['state', 'status'] });
const stops = ref<string[]>([]);
const outcome = ref('');
const addStop = (input: { city: string }) => stops.value.push(input.city);
</script>

<template>
  <p id="summary">{{ live.status }} · budget {{ live.state.budget ?? 0 }} · {{ stops.join(', ') }} · {{ outcome }}</p>
  <agent-chat :agent="agent" :suggestions="['Add Hue']" @agent-run-end="outcome = $event.detail.outcome">
    <agent-tool name="add_stop" description="Add a stop" :parameters="city" :view="view" :handler="addStop" />
  </agent-chat>
</template>
