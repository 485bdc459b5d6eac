/** Page tools that `withPageTools` adopts from one request. */
export const MAX_PAGE_TOOLS = 128;

/** Characters of JSON in one request's page tool definitions, and again in its page context. */
export const MAX_PAGE_DEFINITION_CHARS = 500_000;
