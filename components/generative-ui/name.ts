export const RENDER_UI = 'render_ui';
