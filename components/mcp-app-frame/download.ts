import { saveFile } from '../../src/browser/download.js';
import { readFiles } from '../../src/mcp/files.js';

export { fileName } from '../../src/mcp/files.js';

/** Hands a widget's files to the browser's downloads. */
export async function download(...source: Parameters<typeof readFiles>): Promise<void> {
  for (const file of await readFiles(...source)) saveFile(file);
}
