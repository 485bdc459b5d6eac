// The product's chat with another transport, build or option. `VARIANT` names it.
const ATTRIBUTES = {
  'ai-sdk': 'endpoint="/ai-sdk" protocol="ai-sdk"',
  copilotkit: 'endpoint="/copilotkit" protocol="copilotkit"',
  persist: 'endpoint="/agent" persist="local" storage-key="bench"',
};

const singleFile = () =>
  new Promise((resolve) => {
    const onload = () => resolve(window.AgenticElements);
    document.head.append(
      Object.assign(document.createElement('script'), { src: '/product/agentic-elements.iife.js', onload }),
    );
  });

export async function mount(root) {
  const kit = await (VARIANT === 'single-file' ? singleFile() : import('/product/agentic-elements.js'));
  const height = VARIANT === 'inspector' ? 50 : 100;
  root.innerHTML = `<agent-chat ${ATTRIBUTES[VARIANT] ?? 'endpoint="/agent"'} style="height:${height}%"></agent-chat>`;
  const chat = root.firstChild;
  await chat.updateComplete;
  if (VARIANT === 'inspector')
    Object.assign(root.appendChild(document.createElement('agent-inspector')), {
      agent: chat.agent,
      style: 'height:50%;box-sizing:border-box',
    });
  if (VARIANT === 'trajectory')
    (await import('/product/trajectory.js')).recordTrajectory(chat.agent, { network: true, sink() {} });
  return { kit, chat, show: (messages) => void (chat.messages = messages), send: (text) => chat.send(text) };
}
