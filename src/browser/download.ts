/** Offers data to the user as a file. */
export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  const safeName = name.replace(/[\p{C}/\\:*?"<>|]+/gu, '_').replace(/^[.\s]+/, '');
  Object.assign(document.createElement('a'), { href, download: safeName }).click();
  // The browser reads the address after this task.
  setTimeout(() => URL.revokeObjectURL(href), 1000);
}
