// Runs the checks that replay recordings kept outside this project. The argument is their folder.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';

const checks = readdirSync('test/recordings').filter((file) => file.endsWith('.check.ts'));
const { status } = spawnSync(
  process.execPath,
  ['--import', 'tsx', '--test', '--test-reporter=spec', ...checks.map((file) => `test/recordings/${file}`)],
  { stdio: 'inherit', env: { ...process.env, FIXTURES_DIR: resolve(process.argv[2]) } },
);
process.exit(status ?? 1);
