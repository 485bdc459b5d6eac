/** The property names that model providers take in a tool's schema. */
const ACCEPTED = /^[\w.-]{1,64}$/;
const STEM_CHARACTERS = 48;

const stemOf = (name: string): string => name.replace(/[^\w.-]+/g, '_').replace(/^_|_$/g, '');

const hashOf = (name: string): string =>
  Array.from(name)
    .reduce((hash, character) => Math.imul(hash ^ character.codePointAt(0)!, 16_777_619) >>> 0, 0)
    .toString(36);

/**
 * Makes a giver of keys for a form with these field names: `user[email]` becomes `user_email`. Where that would not tell
 * fields apart, a hash of the name does. A number would pass to another field when the form changes in mid-fill.
 */
export function keyGiver(names: ReadonlySet<string>): (name: string) => string {
  const sharing = Map.groupBy(names, (name) => (ACCEPTED.test(name) ? name : stemOf(name)));
  const repeats = new Map<string, number>();
  const firstKey = (name: string): string => {
    if (ACCEPTED.test(name)) return name;
    const stem = stemOf(name);
    const isTelling = ACCEPTED.test(stem) && sharing.get(stem)!.length === 1 && !/\P{ASCII}/u.test(name);
    return isTelling ? stem : `${stem.slice(-STEM_CHARACTERS) || 'field'}_${hashOf(name)}`;
  };
  return (name) => {
    const first = firstKey(name);
    // Fields that repeat a name are told apart by number.
    const numbered = (n: number): string => `${first.slice(-STEM_CHARACTERS - 8)}_${n}`;
    let n = (repeats.get(name) ?? 0) + 1;
    while (n > 1 && sharing.has(numbered(n))) n++;
    repeats.set(name, n);
    return n > 1 ? numbered(n) : first;
  };
}
