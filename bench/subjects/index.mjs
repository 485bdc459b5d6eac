// Every subject. A "peer" does the whole job; a "floor" does only part of it and is never ranked.
const TUNED = { TUNED: 'true' };
const from = (owner, ...names) => Object.fromEntries(names.map((name) => [name, owner]));
const copilotkit = from('@copilotkit/react-core', '@ag-ui/client', '@ag-ui/core');
// With rehype-harden 1.1.12, which drops node positions, CopilotKit never redraws a streamed block.
const copilotChat = { file: 'copilotkit.jsx', copies: copilotkit, alias: { 'rehype-harden': 'rehype-harden-1.1.8' } };
const a2uiLit = from('@a2ui/lit', '@a2ui/web_core');

export const subjects = [
  { name: 'copilotkit', kind: 'chat', role: 'peer', ...copilotChat },
  { name: 'copilotkit-tuned', kind: 'chat', role: 'peer', ...copilotChat, flags: TUNED },
  { name: 'assistant-ui', kind: 'chat', role: 'peer', file: 'assistant-ui-markdown.jsx' },
  { name: 'assistant-ui-tuned', kind: 'chat', role: 'peer', file: 'assistant-ui-streamdown.jsx' },
  { name: 'deep-chat', kind: 'chat', role: 'peer', file: 'deep-chat.js' },
  { name: 'deep-chat-tuned', kind: 'chat', role: 'peer', file: 'deep-chat.js', flags: TUNED },
  { name: 'streamdown', kind: 'chat', role: 'floor', file: 'streamdown.jsx' },
  { name: 'streaming-markdown', kind: 'chat', role: 'floor', file: 'append.js', flags: { MARKDOWN: 'true' } },
  {
    name: 'streaming-markdown-50ms',
    kind: 'chat',
    role: 'floor',
    file: 'append.js',
    flags: { MARKDOWN: 'true', ...TUNED },
  },
  { name: 'text-node', kind: 'chat', role: 'floor', file: 'append.js', plain: true },
  { name: 'product-chat', kind: 'chat', role: 'product', file: 'product-chat.js' },
  ...['ai-sdk', 'copilotkit', 'single-file', 'persist', 'inspector', 'trajectory'].map((variant) => ({
    name: `product-${variant}`,
    kind: 'chat',
    role: 'variant',
    file: 'product-variant.js',
    flags: { VARIANT: JSON.stringify(variant) },
  })),
  { name: 'product-kit', kind: 'kit', role: 'product', file: 'product-variant.js', flags: { VARIANT: '"plain"' } },

  { name: 'a2ui-lit', kind: 'a2ui', role: 'peer', file: 'a2ui-lit.js', copies: a2uiLit },
  { name: 'a2ui-lit-markdown', kind: 'a2ui', role: 'peer', file: 'a2ui-lit-markdown.js', copies: a2uiLit },
  { name: 'a2ui-web-core', kind: 'a2ui', role: 'peer', file: 'a2ui-web-core.js' },
  {
    name: 'a2ui-react',
    kind: 'a2ui',
    role: 'peer',
    file: 'a2ui-react.jsx',
    copies: from('@a2ui/react', '@a2ui/web_core'),
  },
  { name: 'hand-dom', kind: 'a2ui', role: 'floor', file: 'hand-dom.js' },
  { name: 'product-surface', kind: 'a2ui', role: 'product', file: 'product-surface.js' },

  { name: 'copilotkit-mcp', kind: 'mcp', role: 'peer', file: 'copilotkit-mcp.js', copies: copilotkit },
  {
    name: 'app-bridge',
    kind: 'mcp',
    role: 'peer',
    file: 'app-bridge.js',
    copies: from('@modelcontextprotocol/core', 'zod'),
  },
  { name: 'product-app', kind: 'mcp', role: 'product', file: 'product-app.js' },

  { name: 'ag-ui-client', kind: 'protocol', role: 'peer', file: 'ag-ui-client.js' },
  { name: 'product-client', kind: 'protocol', role: 'product', file: 'product-client.js' },
  { name: 'bare-sse', kind: 'protocol', role: 'floor', file: 'bare-sse.js' },
];
