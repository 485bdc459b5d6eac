import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { functions } from '../../catalog/basic/functions/index.js';
import { regex } from '../../catalog/basic/functions/pattern.js';
import { icons } from '../../catalog/basic/icons.js';
import { fuzzOptions } from '../support/fuzz.js';
import { readReferenceFile, referenceUrl } from './examples.harness.js';

const reference = await import(referenceUrl('common/basic_functions.js').href);
const runs = fuzzOptions(500);
const call = (name, args, locale = 'en-US', protocol = '0.9') =>
  functions.find((each) => each.name === name).handler(args, { locale, protocol } as any);
const agree = (name, args, expected) =>
  test(`${name} agrees with the reference`, () =>
    fc.assert(
      fc.asyncProperty(fc.record(args), locales, async (given, locale) =>
        assert.equal(await call(name, given, locale), expected(given, locale)),
      ),
      runs,
    ));

const locales = fc.constantFrom('en-US', 'vi', 'ar', 'de', 'ru', 'ja');
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const value = fc.oneof(
  fc.jsonValue({ maxDepth: 1 }),
  fc.integer({ min: -3, max: 120 }),
  fc.double().map(String),
  fc.emailAddress(),
  fc.constantFrom(undefined, '', ' ', ' 12 ', '0x10', 'TRUE', '1.', { valid: true }, { valid: false }),
);
const small = fc.integer({ min: 0, max: 12 });
const digits = { value, decimals: maybe(small), grouping: maybe(fc.boolean()) };

agree('required', { value }, (a) => reference.validateRequired(a.value).valid);
agree('email', { value }, (a) => reference.validateEmail(a.value).valid);
agree('length', { value, min: small, max: maybe(small) }, (a) => reference.validateLength(a.value, a.min, a.max).valid);
agree(
  'numeric',
  { value, min: maybe(small), max: small },
  (a) => reference.validateNumeric(a.value, a.min, a.max).valid,
);
agree('and', { values: fc.array(value, { minLength: 2, maxLength: 3 }) }, (a) => reference.executeAnd(a.values));
agree('or', { values: fc.array(value, { minLength: 2, maxLength: 3 }) }, (a) => reference.executeOr(a.values));
agree('not', { value }, (a) => reference.executeNot(a.value));
agree('formatNumber', digits, (a, locale) => reference.executeFormatNumber(a.value, a.decimals, a.grouping, locale));
agree('formatCurrency', { ...digits, currency: fc.constantFrom('usd', 'EUR', 'JPY', 'VND', 'USDT') }, (a, locale) =>
  reference.executeFormatCurrency(a.value, a.currency, a.decimals, a.grouping, locale),
);

const timestamps = fc
  .tuple(
    fc.date({ min: new Date('1900-01-01'), max: new Date('2100-01-01'), noInvalidDate: true }),
    fc.constantFrom('', 'Z', '+07:00', '-0330', 'day'),
  )
  .map(([date, zone]) => (zone === 'day' ? date.toISOString().slice(0, 10) : date.toISOString().slice(0, 19) + zone));
const tokens = fc.constantFrom(...'yyyy yy MMMM MMM MM M EEEE E dd d HH H hh h mm ss'.split(' '));
agree(
  'formatDate',
  {
    value: fc.oneof(timestamps, fc.constantFrom('2027-02-30', '2027-13-01', 'soon', 1700000000, '')),
    format: fc.oneof(
      fc.constant('ISO'),
      fc.array(tokens).map((list) => list.join(' ')),
    ),
  },
  (a, locale) => reference.executeFormatDate(a.value, a.format, locale),
);

test('formatDate reads EEE, quoted text and the period of the day', async () => {
  const args = { value: '2027-01-31T15:05:00+07:00', format: "EEE 'at' h:mm a 'o''clock'" };
  assert.equal(await call('formatDate', args), "Sun at 3:05 PM o'clock");
});

test('plurals and numbers follow the locale, and survive a malformed one', () => {
  const forms = { zero: 'none', few: 'few', many: 'many', other: 'other' };
  assert.deepEqual(
    [0, 3, 11, 100].map((count) => call('pluralize', { value: count, ...forms }, 'ar')),
    Object.values(forms),
  );
  assert.equal(call('formatNumber', { value: 1234.5 }, 'vi'), '1.234,5');
  assert.equal(call('formatNumber', { value: 1234.5 }, 'not a locale'), '1,234.5');
});

test('validators answer with a result in 1.0', () => {
  assert.deepEqual(call('required', { value: 0 }, 'en', '1.0'), { valid: true });
  assert.deepEqual(call('length', { value: 'a', min: 2 }, 'en', '1.0'), {
    valid: false,
    message: 'Minimum length is 2.',
  });
});

const { pattern: patterns } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom('a', 'b', '.', '\\d', '[ab]', '[^a\\]]', '😀', '\\u{1F600}', '\\.'),
    tie('pattern').map((inner) => `(${inner})`),
  ),
  term: fc.oneof({ maxDepth: 2 }, fc.constantFrom('^', '$', '\\b', '|', '(?=a)', '(?!.*b)'), {
    weight: 4,
    arbitrary: fc
      .tuple(tie('atom'), fc.constantFrom('', '', '*', '+', '?', '{2}', '{0,2}', '{1,}?'))
      .map((parts) => parts.join('')),
  }),
  pattern: fc.array(tie('term'), { minLength: 1, maxLength: 4 }).map((terms) => terms.join('')),
}));

test('regex matches as the reference does on every pattern that it accepts', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'b', '1', '.', ' ', '😀'), maxLength: 6 });
  fc.assert(
    fc.property(patterns, texts, (pattern, text) => {
      fc.pre(reference.isSafeRegex(pattern));
      assert.equal(regex({ pattern, value: text }).valid, reference.validateRegex(text, pattern).valid);
    }),
    runs,
  );
});

test('regex refuses unsafe and unsupported patterns', () => {
  for (const pattern of [
    '(a+)+$',
    '^(a|a)*$',
    '(a|aa)+$',
    '(\\w|\\d)+',
    '(é|.)*',
    '\\d+\\d*',
    '.*.*=',
    '^\\w+(\\.\\w+)*$',
    '(?<=a)b',
    '(a)\\1',
    '(?<n>a)',
    '\\p{L}',
    '\\-',
    '(',
    'a'.repeat(257),
    '(){999999999}',
  ]) {
    assert.throws(() => regex({ pattern, value: 'a' }), { code: 'EXPRESSION_ERROR' }, pattern);
  }
});

test('regex answers where a backtracking matcher would hang', () => {
  for (const pattern of ['^(a|aa){1,60}$', 'a*aa*aa*aa*aa*aa*b']) {
    assert.equal(regex({ pattern, value: `${'a'.repeat(4000)}!` }).valid, false);
  }
});

test('every icon of the specification has a path', () => {
  const { components } = readReferenceFile('v1_0/schemas/catalogs/basic/catalog.json');
  assert.deepEqual(Object.keys(icons), components.Icon.properties.name.oneOf[0].enum);
  for (const path of Object.values(icons)) assert.match(path, /^M/);
});

test('check messages follow the locale', async () => {
  const messageIn = async (locale) => ((await call('length', { value: 'a', min: 3 }, locale, '1.0')) as any).message;
  assert.equal(await messageIn('vi'), 'Độ dài tối thiểu là 3.');
  assert.equal(await messageIn('zh-TW'), '長度不得小於 3。');
  assert.equal(await messageIn('de'), 'Minimum length is 3.');
});
