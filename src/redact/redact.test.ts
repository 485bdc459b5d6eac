import assert from 'node:assert/strict';
import { test } from 'node:test';
import { maskData, maskText, maskUrl } from './personal.js';
import { isSecretName } from './secrets.js';

test('names of secrets are known in any spelling, and ordinary names are not', () => {
  const secret =
    'apiKey X-API-Key api_key Authorization user[password] accessToken client_secret cardNumber cc-csc OTP';
  const ordinary = 'passengers author shipping compass inputTokens max_tokens keyword design discard city';
  assert.deepEqual(
    secret.split(' ').filter((name) => !isSecretName(name)),
    [],
  );
  assert.deepEqual(ordinary.split(' ').filter(isSecretName), []);
});

test('personal details are masked in text', () => {
  for (const [text, masked] of [
    ['Write to an.nguyen+trip@mail.example.vn, please', 'Write to [email], please'],
    ['Call +84 (28) 3822-1234 or 555-0134.', 'Call [phone] or [phone].'],
    ['电话１３８００１３８０００。', '电话[phone]。'],
    ['Card 4111 1111 1111 1111 exp 12/29', 'Card [card] exp 12/29'],
    ['Amex 378282246310005', 'Amex [card]'],
    ['my password is hunter2 ok', 'my password is [redacted] ok'],
    ['{"api key": "open sesame", "n": 1}', '{"api key": [redacted], "n": 1}'],
    ['use sk-proj-abcdefghijklmnop now', 'use [token] now'],
    ['see https://ann:pw@example.org/a?token=x&page=2', 'see https://example.org/a?token=[redacted]&page=2'],
    ['postgres://admin:s3cret@db.example/app', 'postgres://db.example/app'],
  ]) {
    assert.equal(maskText(text), masked);
  }
});

test('ordinary text is left alone', () => {
  for (const text of [
    'From 2027-01-31 to 03/02/2027, at 2027-01-31T09:30:00Z, in 2026-2027',
    'It costs 12.500.000 ₫, $1,299.99 or 125000.50 at 16.463713, 107.590866',
    'getWeatherForecastDaily top-10-things-to-do-in-hanoi-2027 internationalization',
    'Basic information: the bearer of good news',
  ]) {
    assert.equal(maskText(text), text);
  }
});

test('addresses are masked in every part, escaped or nested', () => {
  assert.equal(
    maskUrl('/u/ann%40example.org/x?tel=%2B84901234567&q=a%20b&bad=%zz#access_token=abc&tab=2'),
    '/u/[email]/x?tel=[phone]&q=a%20b&bad=%zz#access_token=[redacted]&tab=2',
  );
  assert.equal(maskUrl(`/login?next=${encodeURIComponent('/a?code=xyz&p=1')}`), '/login?next=/a?code=[redacted]&p=1');
  assert.equal(maskUrl('data:text/plain,private'), 'data:[redacted]');
});

test('data loses secret keys at any depth, and cards sent as numbers', () => {
  const data = { trips: [{ auth: { user: 'a' }, pay: 4111111111111111, phone: 5550134, at: 1798934400000 }] };
  assert.deepEqual(maskData(data), {
    trips: [{ auth: '[redacted]', pay: '[card]', phone: '[redacted]', at: 1798934400000 }],
  });
});

test('a named secret is masked however it is written', () => {
  const spellings = [
    'my PIN 482913',
    'the code is 482913',
    'Verification code: 000 482913',
    'PASSWORD:\n 482913',
    '**Password:** 482913',
    '**Password**: 482913',
    '`api_key`: `482913`',
    String.raw`{\"password\":\"482913\"}`,
    String.raw`"secret": "a\" 482913"`,
    'Cookie: a=b; other=482913',
    '/back?code=482913',
    'Authorization: Token 482913',
    '我的密码：482913',
    'mật khẩu: 482913',
    '<password>482913</password>',
    '--password x482913',
    'https://example.org/reset-password/x482913',
    'x482913＠example.org',
    'https://example.org/?to=x482913+trip@example.org',
  ];
  assert.deepEqual(
    spellings.map(maskText).filter((text) => text.includes('482913')),
    [],
  );
  for (const gap of ['_', '/', '\n', '\u200B']) assert.equal(maskText(Array(4).fill('4242').join(gap)), '[card]');
});

test('data loses secrets in lists of pairs, in JSON within JSON, and under numbered keys', () => {
  const secret = 'open sesame';
  const data = {
    headers: [{ name: 'Authorization', value: secret }, ['x-api-key', secret]],
    body: JSON.stringify({ password: { old: secret } }),
    card: { number: 1, holder: secret },
    tokens: [secret],
    CVV2: secret,
    OTPCode: secret,
    master_key: secret,
  };
  assert.doesNotMatch(JSON.stringify(maskData(data)), /sesame/);
  assert.deepEqual(
    maskData({ tokens: 12, typed: 4821 }, (text) => text.replace('4821', '[redacted]')),
    { tokens: 12, typed: '[redacted]' },
  );
});

test('hostile text and data are got through', () => {
  const text = 'eyJaaaa-'.repeat(200_000);
  assert.equal(typeof maskText(text), 'string');
  assert.match(JSON.stringify(maskData(JSON.parse('['.repeat(50_000) + ']'.repeat(50_000)))), /redacted/);
});
