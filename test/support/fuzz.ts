// In the browser, the test runner's page sets these as globals.
const { FUZZ_SCALE, FUZZ_SEED } = globalThis.process?.env ?? globalThis;

/** Options for `fc.assert`: `runs` runs with a fixed seed, unless `npm run fuzz` asks for more with another. */
export const fuzzOptions = (runs) => ({ numRuns: runs * Number(FUZZ_SCALE ?? 1), seed: Number(FUZZ_SEED ?? 1) });
