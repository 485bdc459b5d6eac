/** Steps that one `regex` check may take. */
export const MAX_PATTERN_STEPS = 500_000;
