import { css, html, type TemplateResult, unsafeCSS } from 'lit';
import { isObject, type JsonObject } from '../../src/json/values.js';
import type { DisplayMode } from '../../src/mcp/types.js';

/** The tokens that widgets get. `scheme` is black in a light theme and white in a dark one. */
const COLORS = [
  'scheme',
  'background',
  'surface',
  'text',
  'muted',
  'border',
  'field-border',
  'accent-text',
  'danger',
  'success',
  'warning',
] as const;

/**
 * Unseen elements that wear our tokens, so that the browser resolves them to plain values. Their transitions tell
 * us when any of them changes, whatever the cause: a class, a media query or a new style sheet.
 */
export const probes = (onChange: () => void): TemplateResult =>
  html`<div class="probes" @transitionend=${onChange}>${COLORS.map((name) => html`<i data-token=${name}></i>`)}</div>`;

const probeLayout = css`
  .probes {
    --_scheme: light-dark(#000, #fff);
    position: absolute;
    visibility: hidden;
  }

  .probes i {
    border-radius: var(--_radius);
  }

  /* The pseudo-element makes the transition, so that the probe itself never has an outdated value. */
  .probes i::before {
    content: '';
    border-radius: inherit;
    transition: all 1ms allow-discrete !important;
  }
`;

export const probeStyles = [
  probeLayout,
  ...COLORS.map((name) => unsafeCSS(`[data-token='${name}'] { color: var(--_${name}) }`)),
];

type Colors = Record<(typeof COLORS)[number], string>;

function colorVariables(colors: Colors): Record<string, string> {
  const { background, surface, text, muted, border, danger, success, warning, 'accent-text': info } = colors;
  const tint = (color: string, percent: number): string => `color-mix(in oklab, ${color} ${percent}%, ${background})`;
  const tones = { info, danger, success, warning };
  const softTones = Object.fromEntries(Object.entries(tones).map(([name, color]) => [name, tint(color, 12)]));
  const families = {
    background: {
      ...softTones,
      primary: background,
      secondary: surface,
      tertiary: tint(text, 9),
      inverse: text,
      ghost: 'transparent',
      disabled: surface,
    },
    text: {
      ...tones,
      primary: text,
      secondary: muted,
      tertiary: muted,
      inverse: background,
      ghost: muted,
      disabled: colors['field-border'],
    },
    border: {
      ...tones,
      primary: border,
      secondary: tint(text, 22),
      tertiary: tint(text, 8),
      inverse: text,
      ghost: 'transparent',
      disabled: border,
    },
    ring: { ...tones, primary: info, secondary: muted, inverse: background },
  };
  return Object.fromEntries(
    Object.entries(families).flatMap(([family, members]) =>
      Object.entries(members).map(([name, color]) => [`--color-${family}-${name}`, color]),
    ),
  );
}

function shapeVariables(style: CSSStyleDeclaration): Record<string, string> {
  const scale = (name: string, base: string, factors: Record<string, number>): [string, string][] =>
    Object.entries(factors).map(([size, factor]) => [name.replace('*', size), `calc(${base} * ${factor})`]);
  return Object.fromEntries([
    ['--font-sans', style.fontFamily],
    ['--font-mono', style.getPropertyValue('--_mono')],
    ['--shadow-lg', style.getPropertyValue('--_shadow')],
    ...scale('--font-text-*-size', style.fontSize, { xs: 0.8, sm: 0.875, md: 1, lg: 1.125 }),
    ...scale('--font-heading-*-size', style.fontSize, {
      xs: 0.875,
      sm: 1,
      md: 1.125,
      lg: 1.25,
      xl: 1.5,
      '2xl': 1.75,
      '3xl': 2.25,
    }),
    ...scale('--border-radius-*', style.borderTopLeftRadius, { xs: 0.25, sm: 0.5, md: 0.67, lg: 1, xl: 1.33 }),
  ]);
}

let timeZone: string | undefined;

export interface Placement {
  locale: string;
  displayMode: DisplayMode;
  availableDisplayModes: readonly DisplayMode[];
  maxHeight: number;
}

/** What a widget is told of the page around it. An unknown style variable or theme would stop it from starting. */
export function readHostContext(
  root: ShadowRoot,
  { maxHeight, ...placement }: Placement,
  extra: JsonObject = {},
): JsonObject {
  const elements = [...root.querySelectorAll<HTMLElement>('.probes i')];

  const colors = Object.fromEntries(
    elements.map((probe) => [probe.dataset.token, getComputedStyle(probe).color]),
  ) as Colors;
  const { clientWidth: width, clientHeight: height } = root.querySelector('.stage')!;
  const styles = isObject(extra.styles) ? extra.styles : {};
  return {
    theme: colors.scheme === 'rgb(255, 255, 255)' ? 'dark' : 'light',
    containerDimensions: placement.displayMode === 'inline' ? { width, maxHeight } : { width, height },
    timeZone: (timeZone ??= Intl.DateTimeFormat().resolvedOptions().timeZone),
    platform: 'web',
    userAgent: 'agentic-elements',
    deviceCapabilities: { touch: navigator.maxTouchPoints > 0, hover: matchMedia('(hover: hover)').matches },
    safeAreaInsets: { top: 0, right: 0, bottom: 0, left: 0 },
    ...placement,
    ...extra,
    styles: {
      ...styles,
      variables: {
        ...colorVariables(colors),
        ...shapeVariables(getComputedStyle(elements[0]!)),
        ...(styles.variables as object),
      },
    },
  };
}
