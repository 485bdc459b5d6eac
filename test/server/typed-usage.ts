// Compiled, never run, by types.test.ts.
import { HttpAgent } from '@ag-ui/client';
import * as z from 'zod';
import { basicCatalog } from '../../catalog/basic/index.js';
import { createAgentHandler, createSurfaceWriter } from '../../src/server/index.js';

const catalog = {
  id: 'shop',
  extends: basicCatalog,
  components: [{ name: 'Rating', props: z.object({ stars: z.number() }), roles: { onRate: 'action' } }],
} as const;

createAgentHandler({
  authenticate: (request) => request.headers.has('authorization') && { id: 'u1' },
  agents: {
    remote: new HttpAgent({ url: 'http://localhost/' }),
    own: async ({ threadId }, { user }) => {
      if (threadId === user.id) return new HttpAgent({ url: 'http://localhost/' });
      return [{ type: 'RUN_ERROR', message: 'This is not your thread.' }];
    },
    async *answers() {
      yield { type: 'RUN_FINISHED', result: 42 };
    },
    async *draws() {
      const surface = createSurfaceWriter({ surfaceId: 's', catalog });
      yield { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'Hi' };
      yield surface.components([
        { id: 'root', component: 'Tabs', tabs: [{ title: { '@path': '/title' }, child: 'rating' }] },
        { id: 'rating', component: 'Rating', stars: { '@path': '/stars' }, onRate: { event: { name: 'rate' } } },
      ]);
      // @ts-expect-error An unknown component.
      yield surface.components([{ id: 'a', component: 'Txet', text: 'Hi' }]);
      // @ts-expect-error A missing prop.
      yield surface.components([{ id: 'a', component: 'Text' }]);
      // @ts-expect-error A value outside the list.
      yield surface.components([{ id: 'a', component: 'Text', text: 'Hi', variant: 'huge' }]);
      // @ts-expect-error A value of the wrong type.
      yield surface.components([{ id: 'a', component: 'Rating', stars: 'five' }]);
    },
  },
});

// @ts-expect-error A text without its message's id.
createAgentHandler({ agents: { wrong: () => [{ type: 'TEXT_MESSAGE_CONTENT', delta: 'Hi' }] } });
