import type { FunctionContext, FunctionDefinition } from '../../../src/a2ui/catalog.js';
import { KitError } from '../../../src/errors.js';
import { type Lazy, lazy } from '../../../src/lazy.js';
import { safeLink } from '../../../src/browser/url-policy.js';
import { object } from '../../schema.js';
import { checkMessage, loadMessages } from './check-messages.js';
import { type CheckResult, email, length, numeric, required } from './checks.js';
import { formatCurrency, formatNumber, pluralize } from './numbers.js';
import { toBoolean, toText } from '../../../src/a2ui/expression.js';

type Args = Record<string, unknown>;
type Handler = (args: Args, context: FunctionContext) => unknown;

export const patterns = lazy(() => import('./pattern.js'));
const dates = lazy(() => import('./dates.js'));

/** Answers at once when the code is there, and with a promise until then. */
const whenLoaded = <M, T>(chunk: Lazy<M>, use: (module: M) => T): T | Promise<T> =>
  chunk.value ? use(chunk.value) : chunk.load().then(use);

const named = (names: string[]): Record<string, object> => Object.fromEntries(names.map((name) => [name, {}]));

const define = (
  name: string,
  returnType: string,
  needed: string[],
  optional: string[],
  handler: Handler,
): FunctionDefinition => ({
  name,
  returnType,
  parameters: object(named(needed), named(optional)),
  handler,
});

const validator =
  (check: (args: Args) => CheckResult): Handler =>
  (args, context) => {
    const result = check(args);
    const { valid } = result;
    if (context.protocol !== '1.0') return valid;
    if (valid) return { valid };
    const failure = (): object => ({ valid, message: checkMessage(result, context) });
    return loadMessages(context.locale)?.then(failure) ?? failure();
  };

const bounded = (name: string, check: (args: Args) => CheckResult): FunctionDefinition =>
  define(name, 'boolean', ['value'], ['min', 'max'], (args, context) => {
    if (!('min' in args || 'max' in args)) throw new KitError('EXPRESSION_ERROR', `${name} needs min or max.`);
    return validator(check)(args, context);
  });

function conditions({ values }: Args): boolean[] {
  if (Array.isArray(values) && values.length > 1) return values.map(toBoolean);
  throw new KitError('EXPRESSION_ERROR', '"and" and "or" need a list of two or more values.');
}

function openUrl({ url }: Args): void {
  const address = safeLink(toText(url));
  if (!address) throw new KitError('EXPRESSION_ERROR', 'openUrl opens only http, https, mailto and tel addresses.');
  open(address, '_blank', 'noopener,noreferrer');
}

export const functions: FunctionDefinition[] = [
  define('required', 'boolean', ['value'], [], validator(required)),
  define('email', 'boolean', ['value'], [], validator(email)),
  bounded('length', length),
  bounded('numeric', numeric),
  define('regex', 'boolean', ['value', 'pattern'], [], (args, context) =>
    whenLoaded(patterns, ({ regex }) => validator(regex)(args, context)),
  ),
  define('and', 'boolean', ['values'], [], (args) => conditions(args).every(Boolean)),
  define('or', 'boolean', ['values'], [], (args) => conditions(args).some(Boolean)),
  define('not', 'boolean', ['value'], [], ({ value }) => !toBoolean(value)),
  define('formatNumber', 'string', ['value'], ['decimals', 'grouping'], (args, { locale }) =>
    formatNumber(args, locale),
  ),
  define('formatCurrency', 'string', ['value', 'currency'], ['decimals', 'grouping'], (args, { locale }) =>
    formatCurrency(args, locale),
  ),
  define('formatDate', 'string', ['value'], ['format'], (args, { locale }) =>
    whenLoaded(dates, ({ formatDate }) => formatDate(args, locale)),
  ),
  define('pluralize', 'string', ['value', 'other'], ['zero', 'one', 'two', 'few', 'many'], (args, { locale }) =>
    pluralize(args, locale),
  ),
  define('capitalize', 'string', ['value'], [], ({ value }) =>
    toText(value).replace(/^./u, (first) => first.toUpperCase()),
  ),
  { ...define('openUrl', 'void', ['url'], [], openUrl), requiresUserActivation: true },
];
