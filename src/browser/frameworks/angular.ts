import {
  ApplicationRef,
  createComponent,
  DestroyRef,
  EnvironmentInjector,
  inject,
  Injector,
  reflectComponentType,
  type Signal,
  signal,
  type Type,
  untracked,
} from '@angular/core';
import type { AgentClient } from '../../agent/client.js';
import type { View } from '../../view.js';
import { ChildrenHolder } from './children.js';
import { type AgentSnapshot, snapshotOf, watchAgent, type WatchOptions } from './snapshot.js';

/**
 * Makes an Angular component a view for a tool, an activity or a catalog component. Props set the inputs of the same
 * name. Call it in an injection context, or give it an injector.
 */
export function angularView(component: Type<unknown>, injector = inject(Injector)): View<object> {
  const { inputs, ngContentSelectors } = reflectComponentType(component)!;
  return {
    mount(host, first) {
      const holder = new ChildrenHolder();
      const created = createComponent(component, {
        environmentInjector: injector.get(EnvironmentInjector),
        elementInjector: injector,
        projectableNodes: ngContentSelectors.map((selector) => (selector === '*' ? [holder.element] : [])),
      });
      const given = new Set<string>();
      const update = (props: object): void => {
        holder.update(props);
        for (const { templateName: name } of inputs) {
          // A prop that has gone must not leave its last value behind.
          if (name in props) given.add(name);
          if (given.has(name)) created.setInput(name, Reflect.get(props, name));
        }
        // At once, so that a template that throws fails here and not in the app's next check.
        created.changeDetectorRef.detectChanges();
      };
      try {
        update(first);
      } catch (error) {
        created.destroy();
        throw error;
      }
      host.append(created.location.nativeElement);
      injector.get(ApplicationRef).attachView(created.hostView);
      return { update, destroy: () => created.destroy() };
    },
  };
}

/** An agent's messages, state, status and error, as a signal that lasts as long as its injector. */
export function agentSignal<State>(
  agent: AgentClient<State>,
  options: WatchOptions & { injector?: Injector } = {},
): Signal<AgentSnapshot<State>> {
  const snapshot = signal(snapshotOf(agent));
  // A property binding can change the agent while a template is being checked.
  const stop = watchAgent(agent, options, (next) => untracked(() => snapshot.set(next)));
  (options.injector ?? inject(Injector)).get(DestroyRef).onDestroy(stop);
  return snapshot.asReadonly();
}
