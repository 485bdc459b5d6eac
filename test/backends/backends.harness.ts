import { agUiServer, copilotKitServer } from './ag-ui-servers.harness.js';
import { aiSdkServer } from './ai-sdk-server.harness.js';

/** Starts each real backend, by name. */
export const BACKENDS = {
  'AG-UI': agUiServer,
  'CopilotKit multi-route': () => copilotKitServer('multi-route'),
  'CopilotKit single-route': () => copilotKitServer('single-route'),
  'AI SDK 6': () => aiSdkServer('ai'),
  'AI SDK 7': () => aiSdkServer('ai7'),
};
