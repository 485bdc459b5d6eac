/** Hands a file to the browser's downloads, under the name that it has. */
export function saveFile(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  // The browser reads the address after this task.
  setTimeout(() => URL.revokeObjectURL(href), 1000);
}

/** Offers data to the user as a file. */
export function download(name: string, blob: Blob): void {
  const safeName = name.replace(/[\p{C}/\\:*?"<>|]+/gu, '_').replace(/^[.\s]+/, '');
  saveFile(new File([blob], safeName, { type: blob.type }));
}
