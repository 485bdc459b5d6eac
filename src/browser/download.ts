import { safeFileName } from '../file-name.js';

/** Hands data to the browser's downloads. */
export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: safeFileName(name) }).click();
  // The browser reads the address after this task.
  setTimeout(() => URL.revokeObjectURL(href), 1000);
}
