const reported = new Set<string>();

/** `*`, `self`, or a host with an optional web scheme, `*.`, port and folder. */
function isWellFormed(entry: string): boolean {
  if (/^(\*|'?self'?)$/i.test(entry)) return true;
  const address = entry.replace(/^(https?:\/\/)?(\*\.)?/i, '');
  return /^[\p{L}\p{N}[]/u.test(address) && !/[*;'"@?#]|:\//.test(address) && URL.canParse(`https://${address}`);
}

/** Warns once of each entry of `media-hosts` that is written wrongly. */
export function checkMediaHosts(mediaHosts = ''): void {
  for (const entry of mediaHosts.match(/[^\s,]+/g) ?? []) {
    if (isWellFormed(entry) || reported.has(entry)) continue;
    reported.add(entry);
    console.warn(`media-hosts cannot use "${entry}". Write self, *, example.org, *.example.org or example.org/folder.`);
  }
}
