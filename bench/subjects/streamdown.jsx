import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown/core';
import { readDeltas } from './read-deltas.js';

export function mount(element) {
  const root = createRoot(element);
  let history = null;
  const render = (answer, streaming) =>
    root.render(
      <>
        <div style={{ height: '90%', overflow: 'auto', display: 'flex', flexDirection: 'column-reverse' }}>
          <div>
            {history}
            <Streamdown controls={false} isAnimating={streaming}>
              {answer}
            </Streamdown>
          </div>
        </div>
        <textarea />
      </>,
    );
  render('', false);
  return {
    show(messages) {
      history = (
        <div>
          {messages.map(({ id, content }) => (
            <Streamdown key={id} mode="static" controls={false}>
              {content}
            </Streamdown>
          ))}
        </div>
      );
      render('', false);
    },
    async send() {
      let answer = '';
      await readDeltas([], (delta) => render((answer += delta), true));
      render(answer, false);
    },
  };
}
