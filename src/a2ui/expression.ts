import { KitError } from '../errors.js';
import { type JsonObject, isObject } from './messages.js';
import { type Path, checkDepth, parsePointer } from './pointer.js';

/** How a surface spells things. */
export interface Dialect {
  /** As received, and as replies say it. Absent in v0.8. */
  version?: string;
  protocol: '0.8' | '0.9' | '1.0';
  /** Set once a `"v1.0"` surface shows that it writes `path` and `call` without `@`. */
  writesBare?: boolean;
}

export class Binding {
  private readonly path: Path;
  private readonly absolute: boolean;

  constructor(pointer: string, dialect?: Dialect) {
    this.path = pointer === '.' ? [] : parsePointer(pointer);
    this.absolute = pointer.startsWith('/') && dialect?.protocol !== '0.8';
  }

  pathIn(scope: Path): Path {
    return this.absolute || !scope.length ? this.path : scope.concat(this.path);
  }
}

export class Call {
  constructor(
    readonly name: string,
    readonly args: JsonObject,
    readonly catalogId?: string,
  ) {}
}

export const isDynamic = (value: unknown): value is Binding | Call => value instanceof Binding || value instanceof Call;

/** Reads a binding or a call, if `raw` is one. `cannotBeData` says that its place takes no plain object. */
export function readDynamic(
  raw: unknown,
  dialect: Dialect,
  cannotBeData = false,
  depth = 0,
): Binding | Call | undefined {
  if (!isObject(raw)) return undefined;
  const prefixed = dialect.protocol === '1.0' && ('@path' in raw || '@call' in raw);
  const early = dialect.version === 'v1.0' && (cannotBeData || dialect.writesBare);
  if (!prefixed && dialect.protocol === '1.0' && !early) return undefined;
  const path = raw[prefixed ? '@path' : 'path'];
  const name = raw[prefixed ? '@call' : 'call'];
  const isBinding = typeof path === 'string' && (prefixed || Object.keys(raw).length === 1);
  if (!isBinding && typeof name !== 'string') return undefined;
  if (!prefixed && early) dialect.writesBare = true;
  if (isBinding) return new Binding(path, dialect);
  const args = readValue(isObject(raw.args) ? raw.args : {}, dialect, depth + 1, true) as JsonObject;
  return new Call(name as string, args, typeof raw.catalogId === 'string' ? raw.catalogId : undefined);
}

/** Translates a value of any dialect: JSON with a `Binding` or a `Call` wherever it had one. */
export function readValue(raw: unknown, dialect: Dialect, depth = 0, isMap = false): unknown {
  checkDepth(depth);
  if (Array.isArray(raw)) return raw.map((item) => readValue(item, dialect, depth + 1));
  if (!isObject(raw)) return raw;
  const dynamic = isMap ? undefined : readDynamic(raw, dialect, false, depth);
  if (dynamic) return dynamic;
  return mapEntries(raw, (value, key) => [literalKey(key, dialect), readValue(value, dialect, depth + 1)]);
}

export function literalKey(key: string, { protocol }: Dialect): string {
  if (protocol !== '1.0' || !key.startsWith('@')) return key;
  if (key.startsWith('@@')) return key.slice(1);
  throw new KitError('VALIDATION_FAILED', `"${key}" is not a known directive. Write "@${key}" for a plain key.`);
}

export const mapEntries = (object: object, map: (value: unknown, key: string) => [string, unknown]): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => map(value, key)));

/** A value as text. Nothing gives an empty string, and objects give JSON. */
export function toText(value: unknown): string {
  if (value == null || Number.isNaN(value)) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value as string);
}

export function toBoolean(value: unknown): boolean {
  if (typeof value === 'string') return value.toLowerCase() === 'true';
  return isObject(value) ? value.valid === true : !Array.isArray(value) && Boolean(value);
}
