import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../hosts/package.harness.js';

export const read = (file) => readFileSync(join(ROOT, file), 'utf8');
export const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((file) => `docs/${file}`)].filter((file) =>
  file.endsWith('.md'),
);

/** A page's fenced blocks. `source` is the file that a comment says one is a copy of. */
export function snippetsOf(page) {
  const text = read(page);
  const blocks = text.matchAll(/(?:<!-- (?<source>\S+) -->\s+)?^```(?<language>\w*)\n(?<code>.*?)^```/gms);
  return Array.from(blocks, ({ groups, index }) => {
    const above = text.slice(0, index);
    const heading = above.match(/^#+ .+/gm).at(-1);
    return { ...groups, page, heading, place: `${page}:${above.split('\n').length}` };
  });
}

/** An empty project in which the package, as built, and all that it is developed with can be imported. */
export async function project() {
  const folder = await mkdtemp(join(tmpdir(), 'agentic-elements-'));
  const modules = join(folder, 'node_modules');
  await mkdir(modules);
  await writeFile(join(folder, 'package.json'), '{"type":"module"}');
  await symlink(ROOT, join(modules, 'agentic-elements'), 'junction');
  for (const name of await readdir(join(ROOT, 'node_modules')))
    if (!name.startsWith('.')) await symlink(join(ROOT, 'node_modules', name), join(modules, name), 'junction');
  return { folder, remove: () => rm(folder, { recursive: true, force: true }) };
}
