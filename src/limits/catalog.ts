/** Characters in the pattern of a `regex` check. */
export const MAX_PATTERN_LENGTH = 256;
/** Characters in a value that a `regex` check reads; a longer one fails the check. */
export const MAX_MATCHED_LENGTH = 4096;
/** Nesting of the maps in a v0.8 data update. */
export const MAX_V08_DEPTH = 100;
/** Steps that one `regex` check may take. */
export const MAX_PATTERN_STEPS = 500_000;
