await customElements.whenDefined('agent-chat');
const chat = document.querySelector('agent-chat');
const controls = document.querySelector('#theme');
const output = document.querySelector('#css');
const copied = document.querySelector('#copied');

chat.labels = { title: 'Preview' };
chat.messages = [
  { id: 'question', role: 'user', content: 'How do I get into town from the airport?' },
  {
    id: 'answer',
    role: 'assistant',
    content:
      'The **red metro line** is the simplest. See the [metro map](https://www.metrolisboa.pt/).\n\n' +
      '| Way | Time | Price |\n| --- | --- | --- |\n| Metro | 25 min | €1.85 |\n| Taxi | 20 min | €15 |\n\n' +
      'Load a `Navegante` card at the machines first.',
  },
];

// The preview uses the very text that is printed, so the two cannot differ.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];

function apply() {
  const declarations = [...controls.elements]
    .filter(({ value }) => value)
    .map(({ name, value, dataset }) => `  ${name}: ${value}${dataset.unit ?? ''};\n`);
  output.textContent = `agent-chat {\n${declarations.join('')}}`;
  sheet.replaceSync(output.textContent);
  copied.textContent = '';
}

controls.addEventListener('input', apply);
apply();

document.querySelector('#copy').addEventListener('click', async () => {
  try {
    await navigator.clipboard.writeText(output.textContent);
    copied.textContent = 'Copied';
  } catch {
    getSelection().selectAllChildren(output);
    copied.textContent = 'Selected. Copy it with the keyboard.';
  }
});
