import { suggestInTurn } from './suggestions.js';

await customElements.whenDefined('agent-chat');
const chat = document.querySelector('agent-chat');

chat.labels = { title: 'Weather assistant', initial: 'Will it stay dry?' };
suggestInTurn(chat, ['How is the weather in Lisbon?', 'Move Sintra to a dry day']);
chat.agent.addToolView('getWeather', weatherCard);
chat.agent.addTool({ name: 'askForConfirmation', view: confirmation });

function fromTemplate(id, title, status) {
  const card = document.getElementById(id).content.firstElementChild.cloneNode(true);
  card.querySelector('h3').textContent = title;
  card.querySelector('p').textContent = status;
  return card;
}

function weatherCard({ input, output, error }) {
  const phase = error ? 'failed' : (output?.state ?? 'skeleton');
  const status = { skeleton: 'Starting…', loading: 'Loading the forecast…', ready: 'Sample forecast', failed: error };
  const card = fromTemplate('weather', input.city || 'Weather', status[phase]);
  card.dataset.phase = phase;
  for (const [at, { day, high, sky }] of (output?.days ?? []).entries()) {
    const temperature = Object.assign(document.createElement('strong'), { textContent: `${high}°` });
    card.querySelectorAll('li')[at].append(day, temperature, sky);
  }
  return card;
}

function confirmation({ state, input, output, error, respond }) {
  const card = fromTemplate('confirmation', input.message ?? '', output ? `You answered: ${output}` : (error ?? ''));
  card.querySelector('div').hidden = state !== 'input-available';
  for (const button of card.querySelectorAll('button')) {
    button.addEventListener('click', () => respond(button.textContent));
  }
  return card;
}
