// Floors: append each delta as it comes, as plain text or through an append-only markdown parser.
import { default_renderer, parser, parser_end, parser_write } from 'streaming-markdown';
import { readDeltas } from './read-deltas.js';

function markdownWriter(element) {
  const state = parser(default_renderer(element));
  return { write: (text) => parser_write(state, text), end: () => parser_end(state) };
}

// One block for each line, or the browser would lay out the whole answer again in every frame.
function textWriter(element) {
  element.style.whiteSpace = 'pre-wrap';
  let node;
  return {
    write(text) {
      node ??= element.appendChild(document.createElement('div')).appendChild(new Text());
      node.appendData(text);
      if (text.includes('\n')) node = undefined;
    },
    end() {},
  };
}

// Draws 20 times a second, as the throttled CopilotKit does.
function throttled({ write, end }) {
  let pending = '';
  const flush = () => {
    write(pending);
    pending = '';
  };
  return {
    write(text) {
      if (!pending) setTimeout(flush, 50);
      pending += text;
    },
    end() {
      flush();
      end();
    },
  };
}

export function mount(root) {
  root.innerHTML =
    '<div style="height:90%;overflow:auto;display:flex;flex-direction:column-reverse"><div></div></div><textarea></textarea>';
  const log = root.firstChild.firstChild; // The reversed column keeps the view at the end.
  const open = () => (MARKDOWN ? markdownWriter : textWriter)(log.appendChild(document.createElement('div')));
  const add = ({ content }) => {
    const writer = open();
    writer.write(content);
    writer.end();
  };
  return {
    show: (messages) => messages.forEach(add),
    async send(content) {
      add({ content });
      const writer = TUNED ? throttled(open()) : open();
      await readDeltas([], writer.write);
      writer.end();
    },
  };
}
