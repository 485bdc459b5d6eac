/** Components in one `render_ui` call. */
export const MAX_UI_COMPONENTS = 20_000;
/** Mistakes that one `render_ui` result lists. */
export const MAX_UI_MISTAKES = 20;
