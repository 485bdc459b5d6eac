import type { DisplayMode } from '../../src/mcp/types.js';

export interface DisplayOptions {
  root: ShadowRoot;
  /** The modes that the widget supports now. */
  available(): readonly DisplayMode[];
  onChange(): void;
}

/** After the user has closed a widget's own view this often, it must always ask to open it. */
const DISMISSALS_BEFORE_ASKING = 3;

/** Moves the panel to the top layer and back. A popover leaves the iframe in place, so the widget keeps its state. */
export class Display {
  mode: DisplayMode = 'inline';
  private dismissals = 0;

  constructor(private readonly options: DisplayOptions) {}

  /** Whether the user is working in the widget. */
  get hasFocus(): boolean {
    return this.options.root.activeElement instanceof HTMLIFrameElement;
  }

  /** A widget that opened again whenever it was closed would hold the page hostage. */
  get mustAsk(): boolean {
    return this.dismissals >= (this.hasFocus ? DISMISSALS_BEFORE_ASKING : 1);
  }

  set(mode: DisplayMode): void {
    const { root, available, onChange } = this.options;
    if (mode === this.mode || (mode !== 'inline' && !available().includes(mode))) return;
    const panel = root.querySelector<HTMLElement>('.panel')!;
    const hadFocus = root.activeElement !== null;
    const wasInline = this.mode === 'inline';
    this.mode = panel.dataset.mode = mode;
    panel.role = mode === 'inline' ? 'group' : 'dialog';
    panel.ariaModal = mode === 'fullscreen' ? 'true' : null;
    panel.popover = mode === 'inline' ? null : 'manual';
    if (mode !== 'inline' && wasInline) panel.showPopover();
    if (hadFocus && !this.hasFocus) panel.focus({ preventScroll: true });
    onChange();
  }

  dismiss(): void {
    if (this.mode !== 'inline') this.dismissals++;
    this.set('inline');
  }
}
