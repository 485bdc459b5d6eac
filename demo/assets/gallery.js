import '/cdn/a2ui-surface.js';
import { ownExamples } from './gallery-examples.js';

const byId = (id) => document.getElementById(id);
const pretty = (value) => JSON.stringify(value, null, 2);
const [picker, editor, stage, problems] = ['examples', 'editor', 'stage', 'problems'].map(byId);

const response = await fetch('/gallery/examples.json');
const examples = [...ownExamples, ...(response.ok ? await response.json() : [])];

async function showModel() {
  const surface = stage.firstElementChild;
  await surface.updateComplete;
  const surfaces = await surface.inspect();
  byId('model').textContent = surfaces.map(({ dataModel }) => pretty(dataModel)).join('\n');
}

function draw() {
  let messages;
  try {
    messages = JSON.parse(editor.value);
  } catch (error) {
    // The last good surface stays while the JSON is half typed.
    problems.textContent = error.message;
    return;
  }
  const surface = document.createElement('a2ui-surface');
  problems.textContent = '';
  stage.replaceChildren(surface);
  surface.process(messages);
  void showModel();
}

function openExample() {
  const example = examples.find(({ name }) => `#${encodeURIComponent(name)}` === location.hash) ?? examples[0];
  picker.value = example.name;
  editor.value = pretty(example.messages);
  byId('actions').textContent = '';
  draw();
}

picker.append(...examples.map(({ name }) => new Option(name)));
picker.addEventListener('change', () => (location.hash = encodeURIComponent(picker.value)));
addEventListener('hashchange', openExample);
editor.addEventListener('input', draw);
byId('rtl').addEventListener('change', ({ target }) => (stage.dir = target.checked ? 'rtl' : 'ltr'));
stage.addEventListener('input', showModel);
stage.addEventListener('a2ui-error', ({ detail }) => problems.append(`${detail.message}\n`));
stage.addEventListener('a2ui-action', ({ detail }) => byId('actions').prepend(`${pretty(detail)}\n`));
openExample();
