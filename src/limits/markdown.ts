/** Emphasis marks that never close in one paragraph or table cell; later marks there stay as they are. */
export const MAX_UNCLOSED_MARKS = 50;
/** Characters of one code block that are highlighted. */
export const MAX_HIGHLIGHTED_CHARACTERS = 200_000;
/** Raw HTML tags in one block of markdown. */
export const MAX_HTML_TAGS = 5000;
