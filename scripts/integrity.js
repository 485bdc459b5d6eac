// Writes the hash of each CDN script, in the form that an import map's `integrity` takes.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const hashOf = (file) =>
  `sha384-${createHash('sha384')
    .update(readFileSync(`dist/cdn/${file}`))
    .digest('base64')}`;
const scripts = readdirSync('dist/cdn').filter((file) => file.endsWith('.js'));
const integrity = Object.fromEntries(scripts.toSorted().map((file) => [`./${file}`, hashOf(file)]));
writeFileSync('dist/cdn/integrity.json', `${JSON.stringify({ integrity }, null, 2)}\n`);
