import {
  Component,
  type ComponentType,
  createElement,
  type DetailedHTMLProps,
  type HTMLAttributes,
  type ReactNode,
  Suspense,
  useEffect,
  useState,
  useSyncExternalStore,
} from 'react';
import { createPortal } from 'react-dom';
import { createRoot, type Root } from 'react-dom/client';
import type { AgentClient } from '../../agent/client.js';
import type { View } from '../../view.js';
import { ChildrenHolder } from './children.js';
import { type AgentSnapshot, snapshotOf, watchAgent, type WatchOptions } from './snapshot.js';
import type { Tag, TagEvents, TagProps } from './tags.js';

function createStore<T>(value: T) {
  const listeners = new Set<() => void>();
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return {
    use: (): T =>
      useSyncExternalStore(
        subscribe,
        () => value,
        () => value,
      ),
    set(next: T): void {
      value = next;
      listeners.forEach((listener) => listener());
    },
  };
}

type Report = (error: unknown) => void;

/** Keeps a view that throws from taking the app down with it. It is tried again with its next props. */
class Boundary extends Component<{ children?: ReactNode; onError: Report }, { failed: boolean; tried?: ReactNode }> {
  override state = { failed: false, tried: undefined };
  static getDerivedStateFromError = (): object => ({ failed: true });
  static getDerivedStateFromProps = (
    { children }: { children?: ReactNode },
    { tried }: { tried?: ReactNode },
  ): object | null => (children === tried ? null : { failed: false, tried: children });

  override componentDidCatch(error: unknown): void {
    this.props.onError(error);
  }

  override render(): ReactNode {
    // A view that suspends would otherwise hide the app up to its nearest boundary.
    return this.state.failed ? null : createElement(Suspense, null, this.props.children);
  }
}

type ContentStore = ReturnType<typeof createStore<ReactNode>>;
const Content = ({ store, onError }: { store: ContentStore; onError: Report }): ReactNode =>
  createElement(Boundary, { onError }, store.use());

const portals = new Set<ReactNode>();
const outlets: object[] = [];
const changes = createStore(0);
let changeCount = 0;
let portalCount = 0;
/** Draws the views while the app has no `<AgentViews>`. */
let ownRoot: Root | undefined;

const Portals = ({ outlet }: { outlet?: object }): ReactNode => (
  changes.use(),
  outlets[0] === outlet ? [...portals] : null
);

function announce(): void {
  if (portals.size && !outlets.length && !ownRoot) {
    ownRoot = createRoot(document.createElement('div'));
    ownRoot.render(createElement(Portals));
  }
  changes.set(++changeCount);
}

/** Put this once inside the app's providers, and every `reactView` gets their context. It draws nothing in place. */
export function AgentViews(): ReactNode {
  const [outlet] = useState({});
  useEffect(() => {
    outlets.push(outlet);
    announce();
    return () => {
      outlets.splice(outlets.indexOf(outlet), 1);
      announce();
    };
  }, [outlet]);
  return createElement(Portals, { outlet });
}

function createView<P extends object>(component: ComponentType<P>): View<object> {
  return {
    mount(host, first, onError) {
      const holder = new ChildrenHolder();
      const children = createElement('div', { ref: holder.attach, style: { display: 'contents' } });
      const draw = (props: object): ReactNode => {
        holder.update(props);
        return createElement(component, props as P, children);
      };
      const store = createStore(draw(first));
      const portal = createPortal(createElement(Content, { store, onError }), host, ++portalCount);
      portals.add(portal);
      announce();
      return {
        update: (props) => store.set(draw(props)),
        destroy() {
          portals.delete(portal);
          announce();
        },
      };
    },
  };
}

const views = new WeakMap<object, View<object>>();

/** Makes a React component a view for a tool, an activity or a catalog component. A component has one view. */
export function reactView<P extends object>(component: ComponentType<P>): View<Omit<P, 'children'>> {
  if (!views.has(component)) views.set(component, createView(component));
  return views.get(component)!;
}

/** An agent's messages, state, status and error. The component renders again when they change. */
export function useAgent<State>(
  agent: AgentClient<State>,
  { on, throttleMs }: WatchOptions = {},
): AgentSnapshot<State> {
  const [seen, setSeen] = useState(() => ({ agent, snapshot: snapshotOf(agent) }));
  // `on` is usually a new array at each render.
  const topics = on?.join();
  useEffect(
    () => watchAgent(agent, { on, throttleMs }, (snapshot) => setSeen({ agent, snapshot })),
    [agent, topics, throttleMs],
  );
  return seen.agent === agent ? seen.snapshot : snapshotOf(agent);
}

const neverChanges = () => (): void => {};

/**
 * A `key` for a server-rendered tag. React gives a custom element no properties or listeners when it hydrates, so
 * this changes right afterwards and has the element made afresh.
 */
export const useHydrationKey = (): string =>
  useSyncExternalStore(
    neverChanges,
    () => 'client',
    () => 'server',
  );

type Listeners<T extends Tag> = { [E in TagEvents[T] as `on${E}`]?: (event: HTMLElementEventMap[E]) => void };
type ReactTags = {
  [T in Tag]: Omit<DetailedHTMLProps<HTMLAttributes<HTMLElement>, HTMLElementTagNameMap[T]>, keyof TagProps<T>> &
    TagProps<T> &
    Listeners<T>;
};

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends ReactTags {}
  }
}
