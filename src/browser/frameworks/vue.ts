import {
  type App,
  type AppContext,
  camelize,
  type Component,
  type ComponentOptions,
  defineComponent,
  type DefineComponent,
  getCurrentInstance,
  h,
  type HTMLAttributes,
  type MaybeRefOrGetter,
  onErrorCaptured,
  render,
  type ShallowRef,
  shallowRef,
  toRaw,
  toValue,
  watchEffect,
} from 'vue';
import type { AgentClient } from '../../agent/client.js';
import type { View } from '../../view.js';
import { ChildrenHolder } from './children.js';
import { type AgentSnapshot, snapshotOf, watchAgent, type WatchOptions } from './snapshot.js';
import type { Tag, TagEvents, TagProps } from './tags.js';

/** The app's context with what the calling component and its ancestors provide. Vue has no public way to pass these on. */
function currentContext(): AppContext | undefined {
  const instance = getCurrentInstance();
  return instance
    ? Object.create(instance.appContext, { provides: { get: () => Reflect.get(instance, 'provides') } })
    : undefined;
}

/** The props that a component declares, those of its mixins and its base included. */
function propNames(component: object): string[] {
  const { props = [], mixins = [], extends: base = [] } = component as ComponentOptions;
  const own: string[] = Array.isArray(props) ? props : Object.keys(props);
  return [...own.map(camelize), ...[base, mixins].flat().flatMap(propNames)];
}

/** Reports a view's errors, which Vue would only hand to the app. */
const Boundary = defineComponent({
  props: { report: Function },
  setup(props, { slots }) {
    const { config } = getCurrentInstance()!.appContext;
    onErrorCaptured((error) => {
      props.report?.(error);
      // With no handler to take it, a development build would throw in the middle of the app's updates.
      return !!config.errorHandler;
    });
    return () => slots.default!()[0];
  },
});

function createView(component: Component, appContext: AppContext | null): View<object> {
  const names = propNames(component);
  // Vue would write an undeclared prop into the page as an attribute.
  const isWanted = ([name]: [string, unknown]): boolean =>
    (typeof component === 'function' && !names.length) || names.includes(camelize(name));
  return {
    mount(host, first, report) {
      const holder = new ChildrenHolder();
      const slots = { default: () => h('div', { ref: holder.attach, style: { display: 'contents' } }) };
      const update = (props: object): void => {
        holder.update(props);
        const wanted = Object.fromEntries(Object.entries(props).filter(isWanted));
        const node = h(Boundary, { report }, () => h(component, wanted, slots));
        render(Object.assign(node, { appContext }), host);
      };
      update(first);
      return { update, destroy: () => render(null, host) };
    },
  };
}

/** By owner and then by component, so that a template may ask for the same view at each render. */
const views = new WeakMap<object, WeakMap<Component, View<object>>>();

/**
 * Makes a Vue component a view for a tool, an activity or a catalog component. Call it in `setup`, or give it the
 * app, and the component gets its plugins and provided values.
 */
export function vueView(component: Component, app?: App): View<object> {
  const owner = app ?? getCurrentInstance() ?? views;
  const known = views.get(owner) ?? new WeakMap<Component, View<object>>();
  const view = known.get(component) ?? createView(toRaw(component), app?._context ?? currentContext() ?? null);
  views.set(owner, known.set(component, view));
  return view;
}

/** An agent's messages, state, status and error, as a ref that lasts as long as the calling component. */
export function useAgent<State>(
  agent: MaybeRefOrGetter<AgentClient<State>>,
  options: WatchOptions = {},
): Readonly<ShallowRef<AgentSnapshot<State>>> {
  const snapshot = shallowRef(snapshotOf(toRaw(toValue(agent))));
  watchEffect((onCleanup) => onCleanup(watchAgent(toRaw(toValue(agent)), options, (next) => (snapshot.value = next))));
  return snapshot;
}

type Camel<S extends string> = S extends `${infer Head}-${infer Rest}` ? `${Head}${Capitalize<Camel<Rest>>}` : S;
type Listeners<T extends Tag> = { [E in TagEvents[T] as Camel<`on-${E}`>]?: (event: HTMLElementEventMap[E]) => void };
type VueTags = { [T in Tag]: DefineComponent<Omit<HTMLAttributes, keyof TagProps<T>> & TagProps<T> & Listeners<T>> };

declare module 'vue' {
  interface GlobalComponents extends VueTags {}
}
