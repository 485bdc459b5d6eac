import { CopilotChat, CopilotKitProvider, HttpAgent, useAgent, useCopilotKit } from '@copilotkit/react-core/v2';
import '@copilotkit/react-core/v2/styles.css';
import { useEffect } from 'react';
import { createRoot } from 'react-dom/client';

function Driver({ onReady }) {
  const { copilotkit } = useCopilotKit();
  const { agent } = useAgent({ updates: [] });
  useEffect(() => {
    onReady({
      show: (messages) => agent.setMessages(messages),
      send(content) {
        agent.addMessage({ id: 'question', role: 'user', content });
        return copilotkit.runAgent({ agent });
      },
    });
  }, [agent]);
}

export const mount = (root) =>
  new Promise((resolve) =>
    createRoot(root).render(
      <CopilotKitProvider
        agents__unsafe_dev_only={{ default: new HttpAgent({ url: '/agent' }) }}
        enableInspector={false}
      >
        <CopilotChat throttleMs={TUNED ? 50 : undefined} />
        <Driver onReady={resolve} />
      </CopilotKitProvider>,
    ),
  );
