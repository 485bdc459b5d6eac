/** Steps that one `regex` check may take. */
export const MAX_PATTERN_STEPS = 500_000;
/** A2UI components in one surface that repeat another for the same data item. */
export const MAX_REPEATED_INSTANCES = 20_000;
/** Characters of long texts, over 1,000 each, that one update draws in an A2UI surface. */
export const MAX_DRAWN_CHARACTERS = 2_000_000;
