import { suggestInTurn } from './suggestions.js';

// The widget declares no domain, so the browser refuses its picture, even though this demo serves it.
const POSTCARD = `<!doctype html>
<html lang="en">
<title>Postcard</title>
<style>:root { color-scheme: light dark; font: 15px system-ui } body { margin: 0; padding: 16px } p { margin: 0 0 8px }</style>
<p><b>Greetings from Lisbon</b></p>
<img src="${location.origin}/assets/lisbon.svg" alt="The picture that should be here">
<script>
  const send = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  addEventListener('message', ({ data }) => {
    if (data.id !== 1) return;
    send({ method: 'ui/notifications/initialized' });
    send({ method: 'ui/notifications/size-changed', params: { height: document.body.offsetHeight } });
  });
  const appInfo = { name: 'postcard', version: '1.0.0' };
  send({ id: 1, method: 'ui/initialize', params: { protocolVersion: '2026-01-26', appInfo, appCapabilities: {} } });
</script>`;

const chat = document.querySelector('agent-chat');
await chat.updateComplete;

chat.agent.addTool({
  name: 'show_postcard',
  description: 'Shows a postcard widget.',
  handler: () => 'shown',
  view: {
    mount(container) {
      const frame = container.appendChild(Object.assign(document.createElement('mcp-app-frame'), { html: POSTCARD }));
      return { update() {}, destroy: () => frame.remove() };
    },
  },
});

suggestInTurn(chat, ['Plant a wrong binding path', 'Plant a patch that cannot apply', 'Plant an undeclared domain']);
