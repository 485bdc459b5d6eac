import { toNumber } from './values.js';

type Args = Record<string, unknown>;

export interface CheckResult {
  valid: boolean;
  message?: string;
}

export const verdict = (valid: boolean, message: string): CheckResult => (valid ? { valid } : { valid, message });

function within(amount: number, args: Args, noun: string): CheckResult {
  const [min = -Infinity, max = Infinity] = [args.min, args.max].map(toNumber);
  return amount < min
    ? verdict(false, `Minimum ${noun} is ${min}.`)
    : verdict(amount <= max, `Maximum ${noun} is ${max}.`);
}

export const required = ({ value }: Args): CheckResult =>
  verdict(value != null && value !== '' && !(Array.isArray(value) && !value.length), 'This field is required.');

export const length = (args: Args): CheckResult =>
  within(typeof args.value === 'string' || Array.isArray(args.value) ? args.value.length : 0, args, 'length');

export function numeric(args: Args): CheckResult {
  const number = toNumber(args.value);
  return number === undefined ? verdict(false, 'Enter a number.') : within(number, args, 'value');
}

export const email = ({ value }: Args): CheckResult =>
  verdict(
    typeof value === 'string' && /^[\w.%+-]+@[a-z\d.-]+\.[a-z]{2,}$/i.test(value),
    'Enter a valid email address.',
  );
