import { css } from 'lit';

/**
 * The design tokens of all elements. Pages set the public `--agent-*` names on any ancestor; styles read the
 * private `--_*` ones. Defaults are `var()` fallbacks, because a declared default would hide the page's value.
 */
export const tokens = css`
  :host {
    --_accent: var(--agent-accent, light-dark(#2b59d9, #8aa8ff));
    --_on-accent: var(--agent-on-accent, oklch(from var(--_accent) clamp(0, (0.58 - l) * 1000, 1) 0 0));
    --_accent-text: light-dark(oklch(from var(--_accent) min(l, 0.5) c h), oklch(from var(--_accent) max(l, 0.76) c h));
    --_accent-soft: color-mix(in oklab, var(--_accent) 14%, var(--_background));
    --_background: var(--agent-background, light-dark(#fff, #17181c));
    --_text: var(--agent-text, light-dark(#1b1d23, #ececf1));
    --_muted: var(--agent-muted, color-mix(in oklab, var(--_text) 68%, var(--_background)));
    --_surface: var(--agent-surface, color-mix(in oklab, var(--_text) 4.5%, var(--_background)));
    --_hover: color-mix(in oklab, var(--_text) 8%, transparent);
    --_border: var(--agent-border, color-mix(in oklab, var(--_text) 13%, var(--_background)));
    --_field-border: color-mix(in oklab, var(--_text) 46%, var(--_background));
    --_danger: var(--agent-danger, light-dark(#bf2a2a, #ff9189));
    --_success: var(--agent-success, light-dark(#14743f, #63d194));
    --_warning: var(--agent-warning, light-dark(#8a5a00, #ecbd5c));
    --_radius: var(--agent-radius, 12px);
    --_radius-small: calc(var(--_radius) * 2 / 3);
    --_font-size: var(--agent-font-size, 0.9375rem);
    --_mono: var(--agent-font-mono, ui-monospace, SFMono-Regular, Menlo, Consolas, monospace);
    --_shadow: var(--agent-shadow, 0 1px 2px #0000000d, 0 12px 40px -8px light-dark(#00000029, #0009));
    color: var(--_text);
    font-size: var(--_font-size);
    line-height: 1.55;
  }

  :host([hidden]),
  [hidden] {
    display: none !important;
  }

  /* A rule for every ::before and ::after would have the browser work out three styles for each element. */
  * {
    box-sizing: border-box;
  }

  :focus-visible {
    outline: 2px solid var(--_accent-text);
    outline-offset: 2px;
  }

  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;
