import type { ChildPart } from 'lit';
import { getCommittedValue } from 'lit/directive-helpers.js';
import { Directive, directive } from 'lit/directive.js';
import { repeat as litRepeat, type RepeatDirectiveFn } from 'lit/directives/repeat.js';

function removeBetween(first: Node, last: Node | null): void {
  while (first.nextSibling && first.nextSibling !== last) first.nextSibling.remove();
}

class Repeat extends Directive {
  private hasDrawn = false;

  render(...args: Parameters<RepeatDirectiveFn>): unknown {
    return litRepeat(...args);
  }

  override update(list: ChildPart, args: Parameters<RepeatDirectiveFn>): unknown {
    if (this.hasDrawn) {
      let previous = list.startNode!;
      for (const item of getCommittedValue(list) as ChildPart[]) {
        removeBetween(previous, item.startNode);
        previous = item.endNode!;
      }
      removeBetween(previous, list.endNode);
    }
    this.hasDrawn = true;
    return this.render(...args);
  }
}

/** Lit's `repeat` leaves a comment node behind for each item that goes. This one clears them at its next drawing. */
export const repeat = directive(Repeat) as RepeatDirectiveFn;
