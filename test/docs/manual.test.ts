import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';
import { english } from '../../components/agent-chat/english.js';
import { furtherEnglish } from '../../components/agent-chat/further-labels.js';
import { PAGES, read, snippetsOf } from './manual.harness.js';

const { exports, scripts } = JSON.parse(read('package.json'));
const WITH_CONTRIBUTING = [...PAGES, 'CONTRIBUTING.md'];
const matches = (text, pattern) => Array.from(text.matchAll(pattern), ([, found]) => found);
const quoted = (text) => matches(text, /`([^`]+)`/g);
const sorted = (names) => [...new Set<string>(names)].sort();
const prose = (page) => read(page).replace(/^```.*?^```/gms, '');

/** The rows of the first table below a heading, as lists of cells. */
const tableOf = (page, heading) =>
  read(page)
    .split(`\n## ${heading}\n`)[1]
    .match(/(^\|.*\n)+/m)[0]
    .trim()
    .split('\n')
    .slice(2)
    .map((row) => row.split('|').slice(1, -1));

/** The values and types that a built module exports, by its declarations. */
function exportsOf(module) {
  const text = read(module.replace(/\.js$/, '.d.ts'));
  return [
    ...matches(text, /^export (?:declare )?(?:function|const|class|interface|type) (\w+)/gm),
    ...matches(text, /^export (?:type )?\{([^}]*)\}/gm).flatMap((list) => matches(list, /(\w+)\s*(?:,|$)/g)),
    ...matches(text, /^export (?:type )?\* from '(.+)'/gm).flatMap((to) => exportsOf(posix.join(module, '..', to))),
  ];
}

test('each entry exports what docs/package.md lists, and nothing else', () => {
  const groups = Object.fromEntries(
    tableOf('docs/package.md', 'Exports').map(([group, ...names]) => [group.match(/\w+/)[0], quoted(names.join())]),
  );
  const listed = tableOf('docs/package.md', 'Entries').map(([entry, , names]) => [
    quoted(entry)[0].replace('agentic-elements', '.'),
    sorted(names.match(/\w+/g).flatMap((group) => groups[group])),
  ]);
  const built = Object.entries<string>(exports)
    .filter(([, file]) => file.endsWith('.js'))
    .map(([entry, file]) => [entry, sorted(exportsOf(file))]);
  assert.deepEqual(Object.fromEntries(listed), Object.fromEntries(built));
});

test("docs/theming.md names the chat's labels and the design tokens", () => {
  const theming = read('docs/theming.md');
  assert.deepEqual(
    sorted(quoted(theming.match(/^The chat's labels are .*/m)[0])),
    sorted(Object.keys({ ...english, ...furtherEnglish })),
  );
  const tokens = matches(read('src/browser/tokens.ts'), /var\((--agent-[\w-]+)/g);
  assert.ok(tokens.length > 10);
  for (const token of tokens) assert.ok(theming.includes(`\`${token}\``), token);
});

test('a snippet that says it is a file of a tested app is that file', () => {
  const copies = PAGES.flatMap(snippetsOf).filter(({ source }) => source);
  assert.ok(copies.length >= 7);
  for (const { source, code, place } of copies) assert.equal(code, read(source), place);
});

test('the README lists every page, and each link reaches its file and heading', () => {
  for (const page of PAGES.slice(1)) assert.ok(read('README.md').includes(`(${page})`), page);
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  for (const page of WITH_CONTRIBUTING) {
    for (const link of matches(prose(page), /\]\((?!https:)(\S+?)\)/g)) {
      const [path, anchor] = link.split('#');
      const file = path ? posix.join(page, '..', path) : page;
      assert.ok(existsSync(file), `${page}: ${link}`);
      if (anchor)
        assert.ok(
          matches(prose(file), /^#+ (.+)/gm)
            .map(anchorOf)
            .includes(anchor),
          `${page}: ${link}`,
        );
    }
  }
});

test('the scripts and source files that the docs name exist', () => {
  for (const page of WITH_CONTRIBUTING) {
    for (const script of matches(read(page), /npm run ([\w:]+)/g)) assert.ok(scripts[script], `${page}: ${script}`);
    for (const file of matches(prose(page), /[` ]((?:src|test|bench|catalog|components|scripts|demo)\/[\w./-]*)[` ]/g))
      assert.ok(existsSync(file), `${page}: ${file}`);
  }
});
