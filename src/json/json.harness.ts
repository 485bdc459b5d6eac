import fc from 'fast-check';

const objectOf = (value) => fc.dictionary(fc.constantFrom('a', 'b', 'c/d', '~'), value, { noNullPrototype: true });

/** JSON with so few keys that random paths and documents often meet. */
export const smallValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 0, 1, '', 'x', true),
    fc.array(tie('value'), { maxLength: 3 }),
    objectOf(tie('value')),
  ),
})).value;

export const smallObject = objectOf(smallValue);

export function frozen(value) {
  if (typeof value === 'object' && value) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
