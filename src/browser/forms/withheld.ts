import { labelOf } from './labels.js';
import { type Field, isMarkedSecret } from './secret-fields.js';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

// These are matched against lower-case words with single spaces between them.
const CARD = anyOf(
  /\b(credit|debit|payment|bank) ?card|^(card|pan)$|\bname on (the )?card|số thẻ|卡[号號]/,
  /(?<!(loyalty|library|member|membership|student|id|identity) )\b(card|cc) ?(num|no\b|exp|code|cv|holder|name|month|year)/,
  /\b(cvv|cvc|cvn|csc|ccv)\b/,
);
const SECRET = anyOf(
  CARD,
  /pass ?(wor[dt]|wd|phrase|code)|mật khẩu|密[码碼]|كلمة المرور/,
  /\b(pwd|pw|otp|totp|mfa|ssn|iban|jwt)\b/,
  /^((user|new|old|confirm|current|repeat|login|admin|db) ?)?pass( confirm(ation)?)?$/,
  /(secret|token)( key| answer)?$|\b(api|access|private|signing|licen[cs]e) ?key\b|social security/,
  /\b(one ?time|two ?factor|security|verif(y|ication)|recovery|backup|sms|auth|authenticat\w+|digit) ?code|[验驗][证證][码碼]/,
);
/** Secret unless the page has given the field an everyday purpose: India's postal code is a "PIN code". */
const PIN = /\bpin( ?(code|number|confirm\w*))?$/;
/** Part of a card only in a form that takes one. */
const EXPIRY = /(?<!passport )\b(exp(ir\w*)?( ?(date|month|year|mm|yy|yyyy))?|valid thru)$|^mm yy(yy)?$/;

const CANNOT_HOLD_ONE = /^(checkbox|radio|range|color|submit|button)$/;
const EVERYDAY_PURPOSE = /\b(username|email|postal-code)\b/i;

/** `cardNumber`, `card[number]` and "Card number *" all read `card number`, and `otp1` reads `otp`. */
const wordsOf = (text: string): string =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/2fa/g, ' mfa ')
    .replace(/\P{L}+/gu, ' ')
    .trim();

const namesOf = (field: Element): string[] =>
  ['name', 'id'].map((attribute) => wordsOf(field.getAttribute(attribute) ?? ''));

const takesCard = ({ form }: Field): boolean =>
  Array.from(form?.querySelectorAll('input') ?? []).some((input) =>
    [...namesOf(input), ...[labelOf(input), input.autocomplete].map(wordsOf)].some((words) => CARD.test(words)),
  );

/** Whether a field is kept from the agent: a hidden one, or a password, code or card by its markup, name or label. */
export function isWithheld(field: Field): boolean {
  if (field.type === 'hidden' || isMarkedSecret(field)) return true;
  if (CANNOT_HOLD_ONE.test(field.type)) return false;
  const names = namesOf(field);
  if (names.some((words) => SECRET.test(words))) return true;
  // The label of such a field may well speak of a secret: "Email for your password reset".
  if (/^(email|textarea)$/.test(field.type) || EVERYDAY_PURPOSE.test(field.getAttribute('autocomplete') ?? '')) {
    return false;
  }
  const wordings = [...names, wordsOf(labelOf(field)), wordsOf(field.getAttribute('placeholder') ?? '')];
  return (
    wordings.some((words) => SECRET.test(words) || PIN.test(words)) ||
    (wordings.some((words) => EXPIRY.test(words)) && takesCard(field)) ||
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'))
  );
}
