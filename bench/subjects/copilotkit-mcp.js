// The agent is a stub, so that only the host itself is counted.
import { bindMcpApp } from '@copilotkit/mcp-apps-renderer';

export const mount = (root) => ({
  open({ html, result }) {
    const content = { resourceUri: 'ui://app', serverHash: 'server', toolInput: {}, result };
    const agent = {
      messages: [],
      subscribe: () => ({ unsubscribe() {} }),
      runAgent: async () => ({
        result: { contents: [{ uri: content.resourceUri, mimeType: 'text/html;profile=mcp-app', text: html }] },
      }),
    };
    const iframe = root.appendChild(document.createElement('iframe'));
    bindMcpApp({ iframe, getContent: () => content, getAgent: () => agent, host: {} }).syncContent(content);
  },
});
