// Which test files run where, and how.
import { readdirSync } from 'node:fs';
import { sep } from 'node:path';

export const NODE_TEST = 'node --import tsx --test --test-reporter=spec --test-concurrency=2';
export const testEnv = { ...process.env, COPILOTKIT_TELEMETRY_DISABLED: 'true', DO_NOT_TRACK: '1' };

const testsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((file) => `${folder}/${file.replaceAll(sep, '/')}`)
    .filter((file) => file.endsWith('.test.ts'));

export const nodeTests = (folder) => testsIn(folder).filter((file) => !file.startsWith('src/browser/'));
export const browserTests = () => ['components', 'catalog', 'src/browser'].flatMap(testsIn);
