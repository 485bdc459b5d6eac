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
