import { lookup } from 'mrmime';

const UNKNOWN = 'application/octet-stream';
const OFFICE = 'application/vnd.openxmlformats-officedocument';

/** `mrmime` lists no vendor's types. */
const VENDOR_TYPES = new Map([
  ['docx', `${OFFICE}.wordprocessingml.document`],
  ['xlsx', `${OFFICE}.spreadsheetml.sheet`],
  ['pptx', `${OFFICE}.presentationml.presentation`],
  ['xls', 'application/vnd.ms-excel'],
  ['ppt', 'application/vnd.ms-powerpoint'],
]);

/** A file's media type without parameters, from its extension where the browser does not know it. */
export function mediaTypeOf({ type, name }: File): string {
  const stated = type.split(';', 1)[0]!.trim();
  if (stated && stated !== UNKNOWN) return stated;
  const extension = /\.([a-z\d]+)$/.exec(name.toLowerCase())?.[1] ?? '';
  const known: unknown = VENDOR_TYPES.get(extension) ?? lookup(extension);
  // The library also finds what every object inherits, such as `constructor`.
  return typeof known === 'string' ? known : UNKNOWN;
}

/** The rule of a file input's `accept`, which the browser applies to neither a paste nor a drop. */
export function isAccepted(accept: string | undefined, name: string, mimeType: string): boolean {
  const rules = accept?.toLowerCase().match(/[^\s,]+/g);
  const matches = (rule: string): boolean =>
    rule.startsWith('.')
      ? name.toLowerCase().endsWith(rule)
      : ['*/*', mimeType, mimeType.replace(/\/.*/, '/*')].includes(rule);
  return rules?.some(matches) ?? true;
}
