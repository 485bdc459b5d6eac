import assert from 'node:assert/strict';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { after, before, describe, it } from 'node:test';
import { build } from 'vite';
import { INSTALL, ROOT, run, workspace } from './package.harness.js';

const ENTRIES = ['', '/a2ui-surface', '/mcp-app-frame', '/elements', '/core', '/server', '/trajectory'];

describe('the package', () => {
  let space;
  before(async () => (space = await workspace()));
  after(() => space?.remove());

  async function projectWith(name, source) {
    const project = join(space.folder, name);
    await mkdir(project);
    await writeFile(join(project, 'package.json'), '{"type":"module"}');
    await run(project, 'npm', 'install', ...INSTALL, source);
    const script = `
      for (const entry of ${JSON.stringify(ENTRIES)}) await import('agentic-elements' + entry);
      const { AgentClient } = await import('agentic-elements/core');
      const { createAgentHandler } = await import('agentic-elements/server');
      const handler = createAgentHandler({ agents: { async *default() { yield { type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta: 'Hello' }; } } });
      const agent = new AgentClient({ endpoint: 'http://localhost/', fetch: (url, init) => handler(new Request(url, init)) });
      await agent.send('Hi');
      console.log(agent.error?.message ?? agent.messages.at(-1).content);`;
    assert.equal((await run(project, 'node', '--input-type=module', '-e', script)).trim(), 'Hello');
    await readFile(join(project, 'node_modules/agentic-elements/dist/cdn/agentic-elements.js'));
    return project;
  }

  it('ships the built files with their notices, and no tests or demo', async () => {
    assert.deepEqual(
      space.files.filter((file) => /\.(test|harness)\.|^(dist\/)?(demo|test|bench)\//.test(file)),
      [],
    );
    const { unpkg, jsdelivr } = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
    for (const file of [unpkg, jsdelivr, 'dist/cdn/sandbox.html', 'dist/cdn/integrity.json'])
      assert.ok(space.files.includes(file), file);
    const notices = await readFile(join(ROOT, 'dist/cdn/THIRD-PARTY-LICENSES.md'), 'utf8');
    for (const name of ['lit-html', 'marked', 'dompurify', 'zod']) assert.match(notices, new RegExp(`## ${name} `));
  });

  it('passes publint and attw', async () => {
    await run(ROOT, 'npx', 'publint', '--strict', space.tarball);
    await run(ROOT, 'npx', 'attw', '--profile', 'esm-only', space.tarball);
  });

  it('installs from the tarball, imports on a server, and lets a bundler drop the rest', async () => {
    const project = await projectWith('from-tarball', space.tarball);
    await writeFile(
      join(project, 'main.js'),
      `import { AgentClient } from 'agentic-elements/elements'; console.log(new AgentClient());`,
    );
    const { output } = await build({
      root: project,
      configFile: false,
      logLevel: 'error',
      build: { write: false, rolldownOptions: { input: join(project, 'main.js') } },
    });
    const modules = output.find(({ isEntry }) => isEntry).moduleIds.join('\n');
    assert.match(modules, /agent\/client\.js/);
    assert.doesNotMatch(modules, /components\/agent-chat|lit-html|marked|\/zod\//);
  });

  it('imports the framework entries on a server', async () => {
    for (const name of ['react', 'vue', 'angular']) {
      const entry = await import(pathToFileURL(join(ROOT, `dist/src/browser/frameworks/${name}.js`)).href);
      assert.equal(typeof entry[`${name}View`], 'function');
    }
  });

  it('installs from a git URL', async () => {
    const repository = join(space.folder, 'repository');
    const tracked = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
    for (const file of tracked.split('\0').filter(Boolean))
      await cp(join(ROOT, file), join(repository, file)).catch(() => {});
    await run(repository, 'git', 'init', '-q');
    await run(repository, 'git', 'add', '-A');
    await run(
      repository,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.org',
      'commit',
      '-qm',
      'Snapshot',
    );
    await projectWith('from-git', `git+${pathToFileURL(repository).href}`);
  });
});
