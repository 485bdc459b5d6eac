import type { ReactiveController, ReactiveElement } from 'lit';
import { equal } from '../json/values.js';
import type { Lazy } from '../lazy.js';
import type { Settings } from './context.js';
import { languageOf, watchLanguage } from './language.js';

export type Translated = 'vi' | 'zh-Hans' | 'zh-Hant' | 'ar';
export type Translations<T> = Record<Translated, T>;

/** The strings of one part of the kit. Names are unique across the kit, since a page sets them all in one object. */
export interface LabelSet<T> {
  english: T;
  translations: Lazy<{ default: Translations<T> }>;
}

export function translationFor(lang: string): Translated | undefined {
  const [language, ...rest] = lang.toLowerCase().split('-');
  if (language === 'vi' || language === 'ar') return language;
  if (language !== 'zh') return undefined;
  return /^(hant|tw|hk|mo)$/.test(rest[0] ?? '') ? 'zh-Hant' : 'zh-Hans';
}

/** Fills the `{name}` places of a label. */
export const fill = (label: string, values: Record<string, string | number>): string =>
  label.replace(/\{(\w+)\}/g, (place, name: string) => String(values[name] ?? place));

/** The strings of `base`, each in the page's own wording if it has one. */
export const reworded = <T extends Record<string, string>>(base: T, own: Settings['labels']): T =>
  Object.fromEntries(
    Object.entries(base).map(([name, text]) => [name, typeof own?.[name] === 'string' ? own[name] : text]),
  ) as T;

/** Gives an element its strings in the nearest `lang`, with the page's own wording on top. */
export class LabelsController<T extends Record<string, string>> implements ReactiveController {
  /** Keeps its identity until a string changes. */
  value: T;
  /** The nearest `lang`. */
  lang = 'en-US';
  private unwatch?: () => void;

  constructor(
    private readonly host: ReactiveElement,
    private readonly set: LabelSet<T>,
    private readonly overrides: () => Settings['labels'],
  ) {
    this.value = set.english;
    host.addController(this);
  }

  hostConnected(): void {
    this.unwatch = watchLanguage(() => this.followLanguage());
    this.followLanguage();
  }

  hostDisconnected(): void {
    this.unwatch?.();
  }

  hostUpdate(): void {
    this.refresh();
  }

  /** Brings `value` up to date. For hosts that read it in `willUpdate`, which runs before controllers do. */
  refresh(): T {
    const language = translationFor(this.lang);
    const base = (language && this.set.translations.value?.default[language]) || this.set.english;
    const own = this.overrides() ?? {};
    if (this.value === base && !Object.keys(own).length) return base;
    const next = reworded(base, own);
    if (!equal(next, this.value)) this.value = next;
    return this.value;
  }

  private followLanguage(): void {
    const lang = languageOf(this.host);
    if (lang !== this.lang) this.host.requestUpdate();
    this.lang = lang;
    if (translationFor(lang) && !this.set.translations.value) {
      this.set.translations.load().then(() => this.host.requestUpdate(), console.warn);
    }
  }
}
