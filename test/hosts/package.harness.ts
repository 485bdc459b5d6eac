import { execFile } from 'node:child_process';
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const ROOT = join(import.meta.dirname, '../..');
// Settings of the npm that runs the tests must not reach the projects that these tests make.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_TEST)/.test(name),
  ),
);

/** Runs a program and gives its output. A failure's message has the output too. */
export const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env, maxBuffer: 1e8 }).then(
    ({ stdout }) => stdout,
    (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  );

export const INSTALL = ['--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'];

/** A folder outside the checkout that holds the packed package. */
export async function workspace() {
  const folder = await mkdtemp(join(tmpdir(), 'agentic-elements-'));
  // Packing in place would run `prepare`, and so rebuild files that other tests are reading.
  const source = join(folder, 'source');
  const { files } = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
  for (const name of [...files, 'package.json', 'README.md', 'LICENSE'])
    await cp(join(ROOT, name), join(source, name), { recursive: true });
  await run(source, 'npm', 'pkg', 'delete', 'scripts');
  const [packed] = Object.values(JSON.parse(await run(source, 'npm', 'pack', '--json', '--pack-destination', folder)));
  return {
    folder,
    tarball: join(folder, packed.filename),
    files: packed.files.map(({ path }) => path),
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}

/** Copies one of the demo apps out of the checkout, installs the tarball in it and builds it. */
export async function buildApp({ folder, tarball }, name, prepare?) {
  const app = join(folder, name);
  await cp(join(ROOT, 'demo', name), app, {
    recursive: true,
    filter: (path) => !/[\\/](node_modules|dist)$/.test(path),
  });
  await prepare?.(app);
  await run(app, 'npm', 'install', '--no-save', '--include=dev', '--ignore-scripts', ...INSTALL, tarball);
  await run(app, 'npm', 'run', 'build');
  return app;
}
