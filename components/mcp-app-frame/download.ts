import { download } from '../../src/browser/download.js';
import { readFiles } from '../../src/mcp/files.js';

export { fileName } from '../../src/mcp/files.js';

/** Hands a widget's files to the browser's downloads. */
export async function saveFiles(...source: Parameters<typeof readFiles>): Promise<void> {
  for (const file of await readFiles(...source)) download(file.name, file);
}
