// Small React and Vue apps that do what the demo apps are too tidy to do.
import { createElement as e, lazy, StrictMode, useState } from 'react';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { createApp, h, reactive, ref, vModelCheckbox, vModelSelect, vModelText, withDirectives } from 'vue';
import { AgentClient, basicCatalog, defineCatalog } from '../../dist/components/index.js';
import { AgentViews, reactView, useAgent, useHydrationKey } from '../../dist/src/browser/frameworks/react.js';
import { vueView } from '../../dist/src/browser/frameworks/vue.js';

const LIKES = ['food', 'art', 'sea'];
const fail = () => {
  throw new Error('Broken view');
};
const errors = (window.codes = []);
addEventListener('agent-error', ({ detail }) => errors.push(detail.code));
addEventListener('a2ui-error', ({ detail }) => errors.push(detail.message));

const client = new AgentClient({ endpoint: '/agent' });
const Waiting = lazy(() => new Promise(() => {}));
function Counter({ toolCallId }) {
  const [count, setCount] = useState(0);
  if (count > 1) fail();
  return e('button', { id: 'count', onClick: () => setCount(count + 1) }, `${toolCallId} ${count}`);
}

function ReactApp() {
  const { status } = useAgent(client);
  const [trip, setTrip] = useState({ city: '', pace: 'slow', likes: [] });
  const bind = (name) => ({
    name,
    value: trip[name],
    onChange: ({ target }) => setTrip({ ...trip, [name]: target.value }),
  });
  const like = (value) => {
    const checked = trip.likes.includes(value);
    const likes = checked ? trip.likes.filter((each) => each !== value) : [...trip.likes, value];
    return e('input', { type: 'checkbox', name: 'likes', value, checked, onChange: () => setTrip({ ...trip, likes }) });
  };
  const tool = (name, view) =>
    e('agent-tool', { name, view: reactView(view), parameters: { type: 'object' }, handler: () => 'ok' });
  return e(
    'main',
    null,
    e('output', null, `${status} ${JSON.stringify(trip)}`),
    e(
      'form',
      { id: 'trip' },
      e('input', bind('city')),
      e('select', bind('pace'), e('option', null, 'slow'), e('option', null, 'fast')),
      ...LIKES.map(like),
    ),
    e(
      'agent-chat',
      { key: useHydrationKey(), agent: client, labels: { send: 'Go' } },
      e('agent-tool', { name: 'fill', for: 'trip' }),
      tool('count', Counter),
      tool('broken', fail),
      tool('waiting', Waiting),
    ),
    e(AgentViews),
  );
}

const VueCounter = {
  mixins: [{ props: ['tool-call-id'] }],
  setup(props) {
    const count = ref(0);
    const draw = () => h('button', { id: 'count', onClick: () => count.value++ }, `${props.toolCallId} ${count.value}`);
    return () => (count.value > 1 ? fail() : draw());
  },
};
const Broken = { render: fail };
const Empty = () => null;

const VueApp = {
  setup() {
    const trip = reactive({ city: '', pace: 'slow', likes: [] });
    const catalogs = [defineCatalog({ id: 'shop', extends: basicCatalog })];
    const page = reactive({ client, catalogs, status: '', schema: { type: 'object' }, labels: { send: 'Go' } });
    client.subscribe(({ status }) => (page.status = status));
    const model = (tag, directive, props, children?) =>
      withDirectives(h(tag, { ...props, 'onUpdate:modelValue': (value) => (trip[props.name] = value) }, children), [
        [directive, trip[props.name]],
      ]);
    const tool = (name, view) =>
      h('agent-tool', { name, view: vueView(view), parameters: page.schema, handler: () => 'ok' });
    return () => [
      h('output', `${page.status} ${JSON.stringify(trip)}`),
      h('form', { id: 'trip' }, [
        model('input', vModelText, { name: 'city' }),
        model('select', vModelSelect, { name: 'pace' }, [h('option', 'slow'), h('option', 'fast')]),
        ...LIKES.map((value) => model('input', vModelCheckbox, { type: 'checkbox', name: 'likes', value })),
      ]),
      h('agent-chat', { agent: page.client, catalogs: page.catalogs, labels: page.labels }, [
        h('agent-tool', { name: 'fill', for: 'trip' }),
        tool('count', VueCounter),
        tool('broken', Broken),
        tool('waiting', Empty),
      ]),
    ];
  },
};

const root = document.querySelector('div');
if (root.id === 'react') {
  const app = e(StrictMode, null, e(ReactApp));
  root.innerHTML = renderToString(app);
  hydrateRoot(root, app);
} else createApp(VueApp).mount(root);
