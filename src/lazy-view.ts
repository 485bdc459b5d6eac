import type { KitError } from './errors.js';
import type { MountedView, View } from './view.js';

/** A view whose code loads when it is first shown. It then starts with the latest props. */
export const lazyView = <P>(
  load: () => Promise<(host: HTMLElement, props: P) => MountedView<P>>,
  onError: (error: KitError, host: HTMLElement) => void,
): View<P> => ({
  mount(host, first) {
    let props: P | undefined = first;
    let mounted: MountedView<P> | undefined;
    load()
      .then((mount) => (mounted = props && mount(host, props)))
      .catch((error: KitError) => onError(error, host));
    return {
      update(next) {
        props = next;
        mounted?.update(next);
      },
      destroy() {
        props = undefined;
        mounted?.destroy();
      },
    };
  },
});
