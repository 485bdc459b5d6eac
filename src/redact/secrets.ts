export const REDACTED = '[redacted]';

const SECRET_WORDS =
  /(^| )(pass|pwd|pw|pin|otp|totp|mfa|2fa|cvv|cvc|csc|ccv|ssn|iban|jwt|sig|sid|auth|cc|pan|bearer|session|creds)\d*( |$)/;
const SECRET_PARTS =
  /passw(or)?d|passphrase|passcode|secret|^tokens$|(access|refresh|auth|api)tokens|token(?!s|count|usage|limit)|mnemonic|seedphrase|密码|密碼|验证码|驗證碼|mậtkhẩu|كلمةالمرور|credential|cookie|authori[sz]ation|signature|(api|access|private|signing|subscription|functions|licen[cs]e|master|encryption|client|app|ssh)key|accountnum|sessionid|(onetime|security|verification|recovery|backup|sms)code|card(num|no$|exp|code|cvv|cvc)|(credit|debit)card|ccnum/;

/** Whether a key, header or field name suggests a credential, in any spelling: `apiKey`, `X-API-Key`, `api_key`. */
export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ');
  return SECRET_WORDS.test(words) || SECRET_PARTS.test(words.replaceAll(' ', ''));
}

const KNOWN_TOKEN =
  /(?<![\w-])eyJ[\w-]{4,}\.[\w-]{4,}\.[\w-]*|\b(?:(?:sk|pk|rk|gh[pousr]|github_pat|glpat|xox[abprs]|npm|hf|whsec)[-_]|AKIA|ASIA|AIza)[\w-]{12,}|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,30}PRIVATE KEY-----|$)/g;
const AUTH_SCHEME = /\b(Bearer|Basic)\s+(?=[\w.~+/=-]*[\d_=]|[\w.~+/=-]{16})[\w.~+/=-]{8,}/gi;
const LONGEST_HASH = 128;
const LONG_WORD = /[\w+/=-]{16,}/g;

/** Random strings keep switching between digits, capitals and small letters. Words and identifiers don't. */
function looksRandom(word: string): boolean {
  const switches = word.match(/\d(?=[a-zA-Z])|[a-zA-Z](?=\d)|[a-z](?=[A-Z])/g)?.length ?? 0;
  const hasDigit = /\d/.test(word);
  const isHex = /[\da-f]{24}/i.test(word) && (hasDigit || word.length <= LONGEST_HASH);
  return isHex || switches >= (hasDigit ? 3 : 5) + word.length / 32;
}

/** Masks whatever in a text looks like a key or an access token. */
export const maskTokens = (text: string): string =>
  text
    .replace(PRIVATE_KEY, '[token]')
    .replace(AUTH_SCHEME, '$1 [token]')
    .replace(KNOWN_TOKEN, '[token]')
    .replace(LONG_WORD, (word) => (looksRandom(word) ? '[token]' : word));
