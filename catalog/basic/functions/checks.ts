import type { english } from './check-messages.js';
import { toNumber } from './values.js';

type Args = Record<string, unknown>;

export interface CheckResult {
  valid: boolean;
  /** Names the message, which `checkMessage` then gives. */
  fault?: keyof typeof english;
  limit?: number;
}

export const verdict = (valid: boolean, fault: CheckResult['fault'], limit?: number): CheckResult => ({
  valid,
  fault,
  limit,
});

function within(amount: number, args: Args, noun: 'Length' | 'Value'): CheckResult {
  const [min = -Infinity, max = Infinity] = [args.min, args.max].map(toNumber);
  return amount < min ? verdict(false, `checkMin${noun}`, min) : verdict(amount <= max, `checkMax${noun}`, max);
}

export const required = ({ value }: Args): CheckResult =>
  verdict(value != null && value !== '' && !(Array.isArray(value) && !value.length), 'checkRequired');

export const length = (args: Args): CheckResult =>
  within(typeof args.value === 'string' || Array.isArray(args.value) ? args.value.length : 0, args, 'Length');

export function numeric(args: Args): CheckResult {
  const number = toNumber(args.value);
  return number === undefined ? verdict(false, 'checkNumber') : within(number, args, 'Value');
}

export const email = ({ value }: Args): CheckResult =>
  verdict(typeof value === 'string' && /^[\w.%+-]+@[a-z\d.-]+\.[a-z]{2,}$/i.test(value), 'checkEmail');
