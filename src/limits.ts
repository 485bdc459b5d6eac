// Every limit of the kit. docs/limits.md lists them, with what happens past each.

// Streams, tools and storage

/** Characters in one event of a stream. */
export const MAX_EVENT_CHARACTERS = 32_000_000;
/** Bytes of an HTTP error's body that are read for its reason. */
export const MAX_REFUSAL_BYTES = 100_000;
/** Time without a byte from the agent, unless `idleTimeoutMs` says otherwise. */
export const STREAM_IDLE_MS = 300_000;
/** Runs in a row that only carry tool results, unless `maxFollowUps` says otherwise. */
export const MAX_FOLLOW_UPS = 25;
/** Threads that stay in memory after the user has left them, where nothing is stored. */
export const MAX_LEFT_THREADS = 10;
/** Time for a store to load or save a thread. */
export const STORE_TIMEOUT_MS = 15_000;
/** Characters that are stored of a message or state, when the whole of it does not fit. */
export const BULKY_CHARACTERS = 100_000;
/** Characters that are stored of each part of an agent's output, when even that does not fit. */
export const SCARCE_CHARACTERS = 2000;
/** Values that the `copy` operations of one JSON Patch may make. */
export const MAX_COPIED_VALUES = 1_000_000;

// Chat

/** Bytes in one attachment, unless the page says otherwise. */
export const MAX_ATTACHMENT_BYTES = 20_000_000;
/** Attachments on one message. */
export const MAX_ATTACHMENTS = 20;
/** Characters of an element's text that `<agent-context>` sends. */
export const MAX_CONTEXT_CHARACTERS = 200_000;
/** Characters of a tool's input or output that the default card prints. */
export const MAX_CARD_CHARACTERS = 20_000;
/** Characters of a reply that are read out when it ends. */
export const MAX_ANNOUNCED_CHARACTERS = 1000;
/** Fields of a tool's input or output that the default card lists as rows. More are shown as JSON. */
export const MAX_CARD_ROWS = 20;
/** Characters of plain text that are laid out at once. A longer text stays whole, and is laid out as it comes into view. */
export const MAX_UNBROKEN_TEXT = 20_000;
/** Characters of a thread's title that the list shows, and of a tool's name that are laid out at once. */
export const MAX_TITLE_CHARACTERS = 500;
/** Options in the questions on show. A question counts as 120, a field as 20, and 40 characters of its text and schema as 1. */
export const MAX_QUESTION_PIECES = 10_000;

// Markdown

/** Nested quotes, lists and emphasis in markdown, and raw HTML tags that are open at once. */
export const MAX_MARKDOWN_DEPTH = 32;
/** Lines, blocks and inline marks in one text. A code block, table or display formula counts as 20, and any block as at least a tenth of its characters. */
export const MAX_MARKDOWN_PIECES = 40_000;
/** Emphasis marks and brackets in one paragraph or table cell. */
export const MAX_MARKDOWN_MARKS = 6000;
/** Cells in one markdown table, which also may not have more cells than characters. */
export const MAX_TABLE_CELLS = 30_000;
/** Characters in one formula. */
export const MAX_MATH_CHARACTERS = 10_000;
/** Pairs of columns that an `alignat` formula asks for. */
export const MAX_MATH_COLUMNS = 100;
/** Characters in one line of code that is highlighted. */
export const MAX_HIGHLIGHTED_LINE = 2000;
/** Characters of code that are highlighted as one piece. A longer comment or script loses its colours from there. */
export const MAX_HIGHLIGHTED_RUN = 20_000;
/** Emphasis marks that never close in one paragraph or table cell; later marks there stay as they are. */
export const MAX_UNCLOSED_MARKS = 50;
/** Characters of one code block that are highlighted. */
export const MAX_HIGHLIGHTED_CHARACTERS = 200_000;
/** Raw HTML tags in one block of markdown. */
export const MAX_HTML_TAGS = 5000;
/** One mark written over and over, and characters before the `@` of an address. */
export const MAX_MARK_RUN = 255;
/** Letters of a word in a joining script, such as Arabic. A longer one is broken up, or refused in an A2UI label or field. */
export const MAX_SHAPED_WORD = 1000;
/** Characters in the address and title of a link or image, other than a `data:` image. */
export const MAX_ADDRESS_CHARACTERS = 8000;
/** Characters in a heading that is marked by a line of `=` or `-` below it. */
export const MAX_UNDERLINED_HEADING = 1000;
/** Characters read twice in a run of formulas, or of quoted lists, with no blank line. */
export const MAX_REREAD_CHARACTERS = 2_000_000;

// A2UI

/** Nested A2UI components. */
export const MAX_TREE_DEPTH = 100;
/** A2UI components drawn in one surface. */
export const MAX_INSTANCES = 30_000;
/** Children of a container that draws them all, such as a `Row`, and tabs, options or items of one component. */
export const MAX_CHILDREN = 5000;
/** Times that one A2UI component appears for the same data item. */
export const MAX_REPEATS = 2000;
/** Rows of one template, and the highest array index that an agent may write. */
export const MAX_ROWS = 100_000;
/** Rows of a template, times those of the templates round it whose items do not hold its list. */
export const MAX_MULTIPLIED_ROWS = 1_000_000;
/** Empty places that one write may leave before its array indexes. */
export const MAX_ARRAY_GAP = 1000;
/** Cells of a `Table` that are in the page at once, and points of a `Chart`. */
export const MAX_DRAWN_CELLS = 100_000;
/** Series of a `Chart`, and slices of a pie. */
export const MAX_CHART_LEGEND = 300;
/** Characters of a label that a `Chart` shows. A longer one is cut. */
export const MAX_CHART_LABEL = 100;
/** Cells in the table that a `Chart` gives screen readers. A larger chart gives evenly spaced rows. */
export const MAX_CHART_TABLE_CELLS = 3000;
/** Nesting of A2UI values, paths and expressions. */
export const MAX_VALUE_DEPTH = 100;
/** Characters in a `formatString` template. */
export const MAX_TEMPLATE_CHARACTERS = 10_000;
/** Characters that a `formatString` call gives. */
export const MAX_FORMATTED_CHARACTERS = 1_000_000;
/** Characters in a `regex` pattern. */
export const MAX_PATTERN_CHARACTERS = 256;
/** Characters that a `regex` pattern is tried on. A longer value fails the check. */
export const MAX_PATTERN_INPUT = 4096;
/** Time for an agent to answer a function call. */
export const AGENT_CALL_TIMEOUT_MS = 30_000;
/** Function calls of one element that wait for the agent. */
export const MAX_AGENT_CALLS = 1000;
/** Characters in the arguments of a `callMcpTool` call that the user is asked about. A longer call is not made. */
export const MAX_APPROVED_CHARACTERS = 20_000;
/** Times that a model may correct a `render_ui` call. */
export const MAX_UI_CORRECTIONS = 3;
/** Steps that one `regex` check may take. */
export const MAX_PATTERN_STEPS = 500_000;
/** Steps that all the `regex` checks of one update may take. */
export const MAX_PATTERN_STEPS_AT_ONCE = 5_000_000;
/** A2UI components in one surface that repeat another for the same data item. */
export const MAX_REPEATED_INSTANCES = 20_000;
/** Characters of long texts that one update draws in an A2UI surface. */
export const MAX_DRAWN_CHARACTERS = 2_000_000;
/** Characters that an A2UI update or `Table` lays out at once; the rest waits until it is in view. A control, `Timeline` or the like with more is refused. */
export const MAX_LAID_OUT_CHARACTERS = 150_000;
/** Characters of each text that do not count towards `MAX_LAID_OUT_CHARACTERS`. */
export const SHORT_TEXT_CHARACTERS = 100;
/** Markdown marks and line breaks that one update draws in an A2UI surface. */
export const MAX_DRAWN_MARKS = 40_000;
/** Characters of long texts, lists and props that one update uses over again. */
export const MAX_REUSED_CHARACTERS = 2_000_000;
/** Characters up to which a text or value counts towards neither `MAX_DRAWN_CHARACTERS` nor `MAX_REUSED_CHARACTERS`. */
export const LONG_TEXT_CHARACTERS = 1000;
/** Uses of one value in an update before it counts as used over again. */
export const FREE_USES = 16;
/** Characters that each item and field counts as, beside its text. */
export const VALUE_CHARACTERS = 32;
/** Components in one `render_ui` call. */
export const MAX_UI_COMPONENTS = 20_000;
/** Mistakes that one `render_ui` result lists. */
export const MAX_UI_MISTAKES = 20;

// Widgets

/** Characters in a widget's HTML. */
export const MAX_WIDGET_HTML = 32_000_000;
/** Characters in one message from a widget. */
export const MAX_WIDGET_MESSAGE = 16_000_000;
/** Messages of one kind from one widget in a second. */
export const MAX_WIDGET_MESSAGES_PER_SECOND = 200;
/** Characters in all the messages from one widget in a second. */
export const MAX_WIDGET_CHARACTERS_PER_SECOND = 32_000_000;
/** JSON values in all the messages from one widget in a second. */
export const MAX_WIDGET_VALUES_PER_SECOND = 1_000_000;
/** Requests from one widget that wait for an answer. */
export const MAX_WIDGET_REQUESTS = 64;
/** Bytes of a widget's view state, and characters of its model context or chat message. */
export const MAX_WIDGET_STATE = 256_000;
/** Height of an inline widget in pixels, unless `max-height` says otherwise. */
export const MAX_WIDGET_HEIGHT = 2000;
/** Entries in each of a widget's domain lists. */
export const MAX_WIDGET_DOMAINS = 64;
/** Time for a widget to finish its handshake. */
export const WIDGET_HANDSHAKE_MS = 15_000;
/** Characters in one entry of a widget's domain lists. */
export const MAX_WIDGET_DOMAIN_CHARACTERS = 512;
/** Bytes in the files of one download that a widget offers. */
export const MAX_WIDGET_DOWNLOAD_BYTES = 100_000_000;
/** Files in one download that a widget offers. */
export const MAX_WIDGET_DOWNLOADS = 20;
/** Questions from one widget that wait for the user. */
export const MAX_WIDGET_PROMPTS = 4;
/** Pages of a server's tool or resource list that are read. */
export const MAX_SERVER_LIST_PAGES = 100;
/** Time for a server to deliver a widget's resource, and for a widget to answer the page's request. */
export const WIDGET_ANSWER_MS = 120_000;
/** Time for a widget to clean up before it is closed. */
export const WIDGET_TEARDOWN_MS = 1500;
/** Handshakes of one widget in a second. Each has the tool's input and result sent again. */
export const MAX_WIDGET_HANDSHAKES_PER_SECOND = 5;

// Server

/** Bytes in a request to `createAgentHandler`, unless `maxBodyBytes` says otherwise. */
export const MAX_REQUEST_BYTES = 32_000_000;
/** Page tools that `withPageTools` adopts. */
export const MAX_PAGE_TOOLS = 128;
/** Characters in all the definitions that `withPageTools` adopts, and in what `pageContext` reads. */
export const MAX_PAGE_TOOL_CHARACTERS = 256_000;

// Inspector and trajectories

/** Entries that the inspector keeps. */
export const MAX_INSPECTOR_EVENTS = 100_000;
/** UTF-8 bytes in one trajectory event. */
export const MAX_TRAJECTORY_EVENT_BYTES = 16_384;
/** Trajectory events waiting for delivery. */
export const MAX_TRAJECTORY_QUEUE = 1000;
/** Characters of events that the inspector keeps. */
export const MAX_INSPECTOR_CHARACTERS = 100_000_000;
/** Characters in one text that a trajectory redacts. A longer one cannot fit in an event, and is dropped unread. */
export const MAX_TRAJECTORY_TEXT = 200_000;
/** Levels of tool data that a trajectory keeps. What lies deeper is removed. */
export const MAX_TRAJECTORY_DEPTH = 64;
/** Spellings of request credentials that the inspector remembers, to find their echoes. */
export const MAX_INSPECTOR_CREDENTIALS = 2000;
