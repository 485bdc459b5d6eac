// Installs the dependencies when one is missing or differs from the lockfile. Uses Node alone.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const read = (file) => JSON.parse(readFileSync(file, 'utf8'));
const { packages } = read('package-lock.json');
const wanted = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies });

const installed = (name) => {
  const file = `node_modules/${name}/package.json`;
  return existsSync(file) && read(file).version === packages[`node_modules/${name}`].version;
};

if (!wanted.every(installed)) {
  console.log('Installing dependencies…');
  execSync('npm ci --include=dev --ignore-scripts --loglevel=error', { stdio: 'inherit' });
}
