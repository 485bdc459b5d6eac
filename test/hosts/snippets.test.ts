import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

for (const name of ['angular', 'react', 'vue']) {
  test(`the snippets in docs/${name}.md are the tested app's files`, () => {
    const snippets = [...readFileSync(`docs/${name}.md`, 'utf8').matchAll(/<!-- (demo\/\S+) -->\s+```\w+\n(.*?)```/gs)];
    assert.ok(snippets.length >= 2);
    for (const [, file, text] of snippets) assert.equal(text, readFileSync(file, 'utf8'));
  });
}
