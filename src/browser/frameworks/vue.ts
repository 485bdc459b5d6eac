import {
  type App,
  type AppContext,
  type Component,
  type DefineComponent,
  getCurrentInstance,
  h,
  type HTMLAttributes,
  type MaybeRefOrGetter,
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

/**
 * Makes a Vue component a view for a tool, an activity or a catalog component. Call it in `setup`, or give it the
 * app, and the component gets its plugins and provided values.
 */
export function vueView(component: Component, app?: App): View<object> {
  const appContext = app?._context ?? currentContext() ?? null;
  const declared: object | undefined = Reflect.get(component, 'props');
  const names = Array.isArray(declared) ? declared : Object.keys(declared ?? {});
  // Vue would write an undeclared prop into the page as an attribute.
  const isWanted = ([name]: [string, unknown]): boolean =>
    (typeof component === 'function' && !declared) || names.includes(name);
  return {
    mount(host, first) {
      const holder = new ChildrenHolder();
      const slots = { default: () => h('div', { ref: holder.attach, style: { display: 'contents' } }) };
      const update = (props: object): void => {
        holder.update(props);
        const node = h(component, Object.fromEntries(Object.entries(props).filter(isWanted)), slots);
        render(Object.assign(node, { appContext }), host);
      };
      update(first);
      return { update, destroy: () => render(null, host) };
    },
  };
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
