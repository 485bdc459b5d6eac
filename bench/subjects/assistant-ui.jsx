// The smallest thread that the unstyled primitives allow; `Text` draws an answer's markdown.
import { HttpAgent } from '@ag-ui/client';
import { AssistantRuntimeProvider, ComposerPrimitive, MessagePrimitive, ThreadPrimitive } from '@assistant-ui/react';
import { fromAgUiMessages, useAgUiRuntime } from '@assistant-ui/react-ag-ui';
import { useEffect } from 'react';
import { createRoot } from 'react-dom/client';

const drive = (thread) => ({
  show: (messages) => thread.reset(fromAgUiMessages(messages)),
  send: (text) =>
    new Promise((resolve) => {
      let started = false;
      const stop = thread.subscribe(() => {
        if (thread.getState().isRunning) started = true;
        else if (started) resolve(stop());
      });
      thread.append(text);
    }),
});

export function mountThread(root, Text) {
  const agent = new HttpAgent({ url: '/agent' });
  const parts = { Text };
  const components = {
    UserMessage: () => (
      <MessagePrimitive.Root>
        <MessagePrimitive.Parts />
      </MessagePrimitive.Root>
    ),
    AssistantMessage: () => (
      <MessagePrimitive.Root>
        <MessagePrimitive.Parts components={parts} />
      </MessagePrimitive.Root>
    ),
  };

  function Chat({ onReady }) {
    const runtime = useAgUiRuntime({ agent });
    useEffect(() => onReady(drive(runtime.thread)), []);
    return (
      <AssistantRuntimeProvider runtime={runtime}>
        <ThreadPrimitive.Root style={{ height: '100%' }}>
          <ThreadPrimitive.Viewport style={{ height: '90%', overflow: 'auto' }}>
            <ThreadPrimitive.Messages components={components} />
          </ThreadPrimitive.Viewport>
          <ComposerPrimitive.Root>
            <ComposerPrimitive.Input />
            <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
          </ComposerPrimitive.Root>
        </ThreadPrimitive.Root>
      </AssistantRuntimeProvider>
    );
  }
  return new Promise((resolve) => createRoot(root).render(<Chat onReady={resolve} />));
}
