import { render } from 'lit';
import { setAttributes } from '../attributes.js';
import { inSheets, isSlowToLayOut } from '../sheets.js';
import { element } from '../element.js';

/** A description of DOM. A node that keeps its identity between two drawings is not looked at again. */
export type Tree = string | Branch | Widget;

export interface Branch {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: Tree[];
}

/** DOM that looks after itself. It is made again only when its `key` changes. */
export interface Widget {
  key: string;
  props?: object;
  mount(): { node: ChildNode; update?(props: object): void; destroy?(): void };
}

/** A tree as it stands in the DOM. */
export interface Drawn extends ReturnType<Widget['mount']> {
  tree: Tree;
  children?: Drawn[];
}

const isSlow = (tree: Tree): tree is string => typeof tree === 'string' && isSlowToLayOut(tree);

const sheets = (text: string): Widget => ({
  key: 'sheets',
  props: [text],
  mount() {
    const node = element('span');
    const update = ([next]: string[]): unknown => render(inSheets(next!), node);
    update([text]);
    return { node, update };
  },
});

export const branch = (tag: string, attributes: Branch['attributes'] = {}, children: Tree[] = []): Branch => ({
  tag,
  attributes,
  children: children.map((tree) => (isSlow(tree) ? sheets(tree) : tree)),
});

export const isBranch = (tree: Tree | undefined): tree is Branch => typeof tree === 'object' && 'tag' in tree;

export const textOf = (trees: Tree[]): string =>
  trees.map((tree) => (typeof tree === 'string' ? tree : isBranch(tree) ? textOf(tree.children) : '')).join('');

/** Joins neighbouring strings, so that a run of text is one node however it was lexed. */
export function joinText(trees: Tree[]): Tree[] {
  const joined: Tree[] = [];
  for (const tree of trees) {
    const last = joined.at(-1);
    if (typeof tree === 'string' && typeof last === 'string') joined[joined.length - 1] = last + tree;
    else if (tree) joined.push(tree);
  }
  return joined;
}

function draw(tree: Tree): Drawn {
  if (typeof tree === 'string') return { tree, node: new Text(tree) };
  if (!isBranch(tree)) return { tree, ...tree.mount() };
  const node = element(tree.tag as 'div', tree.attributes);
  const children = tree.children.map(draw);
  for (const child of children) node.appendChild(child.node);
  return { tree, node, children };
}

function release(drawn: Drawn): void {
  drawn.destroy?.();
  drawn.children?.forEach(release);
}

/** Touches only the part that differs, which leaves a selection in the rest alone. */
function rewrite(node: Text, before: string, after: string): void {
  if (after.startsWith(before)) return node.appendData(after.slice(before.length));
  let same = 0;
  while (before[same] === after[same]) same++;
  node.replaceData(same, before.length - same, after.slice(same));
}

/** Brings drawn DOM up to date in place. False if it is of another kind. */
function reuse(drawn: Drawn, tree: Tree, beforeRemoval?: () => void): boolean {
  const old = drawn.tree;
  if (old === tree) return true;
  if (typeof old === 'string' || typeof tree === 'string') {
    if (typeof old !== 'string' || typeof tree !== 'string') return false;
    rewrite(drawn.node as Text, old, tree);
  } else if (isBranch(old) || isBranch(tree)) {
    if (!isBranch(old) || !isBranch(tree) || old.tag !== tree.tag) return false;
    const node = drawn.node as Element;
    for (const name in { ...old.attributes, ...tree.attributes }) {
      const value = tree.attributes[name];
      if (value !== old.attributes[name]) setAttributes(node, { [name]: value });
    }
    patch(node, drawn.children!, tree.children, beforeRemoval);
  } else {
    if (old.key !== tree.key) return false;
    if (tree.props && JSON.stringify(tree.props) !== JSON.stringify(old.props)) drawn.update?.(tree.props);
  }
  drawn.tree = tree;
  return true;
}

/** Makes the children of `parent`, recorded in `drawn`, show `trees`. The first `from` are known to be right. */
export function patch(parent: Element, drawn: Drawn[], trees: Tree[], beforeRemoval?: () => void, from = 0): void {
  const remove = (old: Drawn): void => {
    beforeRemoval?.();
    old.node.remove();
    release(old);
  };
  for (let index = from; index < trees.length; index++) {
    const old = drawn[index];
    if (old && reuse(old, trees[index]!, beforeRemoval)) continue;
    const fresh = (drawn[index] = draw(trees[index]!));
    const next = old?.node.nextSibling ?? null;
    if (old) remove(old);
    parent.insertBefore(fresh.node, next);
  }
  while (drawn.length > trees.length) remove(drawn.pop()!);
}
