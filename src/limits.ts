// Every limit of the kit. docs/limits.md says what happens past each.

/** Characters in one event of a stream. */
export const MAX_EVENT_CHARACTERS = 32_000_000;
/** Time without a byte from the agent, unless `idleTimeoutMs` says otherwise. */
export const STREAM_IDLE_MS = 300_000;
/** Runs in a row that only carry tool results, unless `maxFollowUps` says otherwise. */
export const MAX_FOLLOW_UPS = 25;
/** Bytes in one attachment, unless the page says otherwise. */
export const MAX_ATTACHMENT_BYTES = 20_000_000;
/** Attachments on one message. */
export const MAX_ATTACHMENTS = 20;

/** Nested quotes and lists in markdown. */
export const MAX_MARKDOWN_DEPTH = 32;
/** Emphasis marks and brackets in one paragraph or table cell. */
export const MAX_MARKDOWN_MARKS = 6000;
/** Cells in one markdown table. */
export const MAX_TABLE_CELLS = 50_000;
/** Characters in one formula. */
export const MAX_MATH_CHARACTERS = 10_000;
/** Characters in one line of code that is highlighted. */
export const MAX_HIGHLIGHTED_LINE = 2000;

/** Nested A2UI components. */
export const MAX_TREE_DEPTH = 100;
/** A2UI components drawn in one surface. */
export const MAX_INSTANCES = 200_000;
/** Times that one A2UI component appears for the same data item. */
export const MAX_REPEATS = 2000;
/** Rows of one template, and the highest array index that an agent may write. */
export const MAX_ROWS = 100_000;
/** Nesting of A2UI values, paths and expressions. */
export const MAX_VALUE_DEPTH = 100;
/** Characters in a `formatString` template. */
export const MAX_TEMPLATE_CHARACTERS = 10_000;
/** Characters that a `formatString` call gives. */
export const MAX_FORMATTED_CHARACTERS = 1_000_000;
/** Characters in a `regex` pattern. */
export const MAX_PATTERN_CHARACTERS = 256;
/** Characters that a `regex` pattern is tried on. */
export const MAX_PATTERN_INPUT = 4096;
/** Time for an agent to answer a function call. */
export const AGENT_CALL_TIMEOUT_MS = 30_000;
/** Times that a model may correct a `render_ui` call. */
export const MAX_UI_CORRECTIONS = 3;

/** Characters in a widget's HTML. */
export const MAX_WIDGET_HTML = 32_000_000;
/** Characters in one message from a widget. */
export const MAX_WIDGET_MESSAGE = 16_000_000;
/** Messages from one widget in a second. */
export const MAX_WIDGET_MESSAGES_PER_SECOND = 200;
/** Requests from one widget that wait for an answer. */
export const MAX_WIDGET_REQUESTS = 64;
/** Characters of a widget's view state, model context or chat message. */
export const MAX_WIDGET_STATE = 256_000;
/** Height of an inline widget in pixels. */
export const MAX_WIDGET_HEIGHT = 2000;
/** Entries in each of a widget's domain lists. */
export const MAX_WIDGET_DOMAINS = 64;
/** Time for a widget to finish its handshake. */
export const WIDGET_HANDSHAKE_MS = 15_000;

/** Bytes in a request to `createAgentHandler`, unless `maxBodyBytes` says otherwise. */
export const MAX_REQUEST_BYTES = 32_000_000;
/** Page tools that `withPageTools` adopts. */
export const MAX_PAGE_TOOLS = 128;
/** Characters in all the definitions that `withPageTools` adopts, and in what `pageContext` reads. */
export const MAX_PAGE_TOOL_CHARACTERS = 256_000;

/** Characters of an element's text that `<agent-context>` sends. */
export const MAX_CONTEXT_CHARACTERS = 200_000;
/** Entries that the inspector keeps. */
export const MAX_INSPECTOR_EVENTS = 100_000;
/** UTF-8 bytes in one trajectory event. */
export const MAX_TRAJECTORY_EVENT_BYTES = 16_384;
/** Trajectory events waiting for delivery. */
export const MAX_TRAJECTORY_QUEUE = 1000;
/** Characters of events that the inspector keeps. */
export const MAX_INSPECTOR_CHARACTERS = 100_000_000;
