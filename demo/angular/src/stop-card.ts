import { Component, inject, InjectionToken, input } from '@angular/core';

export const COUNTRY = new InjectionToken<string>('country');

/** A tool call gives `input`; a surface gives `city` and the content. */
@Component({
  selector: 'stop-card',
  template: `<article class="stop">{{ city() ?? input()?.city }}, {{ country }} <ng-content /></article>`,
})
export class StopCard {
  readonly city = input<string>();
  readonly input = input<{ city?: string }>();
  readonly country = inject(COUNTRY);
}
