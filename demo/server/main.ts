import { startDemo } from './demo.js';

const { env } = process;
const port = Number(env.PORT || 4173);
if (!Number.isInteger(port) || port < 0 || port > 65_535) {
  console.error(`PORT must be a number from 0 to 65535, not "${env.PORT}".`);
  process.exit(1);
}

const demo = await startDemo({ port, env });
console.log(`The demo is running at ${demo.url}/`);
console.log(
  env.OPENAI_API_KEY
    ? 'OPENAI_API_KEY is set, so prompts go to a real model. Unset it to use the script.'
    : 'The model is a script. Set OPENAI_API_KEY to use a real one.',
);

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => void demo.close().finally(() => process.exit()));
}
