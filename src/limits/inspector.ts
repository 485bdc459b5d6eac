/** Characters in one text that a trajectory redacts. A longer one cannot fit in an event, and is dropped unread. */
export const MAX_TRAJECTORY_TEXT = 200_000;
/** Levels of tool data that a trajectory keeps. What lies deeper is removed. */
export const MAX_TRAJECTORY_DEPTH = 64;
/** Spellings of request credentials that the inspector remembers, to find their echoes. */
export const MAX_INSPECTOR_CREDENTIALS = 2000;
