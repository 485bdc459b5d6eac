function pointAt(container: Element, offset: number): [Node, number] {
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { length } = walker.currentNode as Text;
    if (offset <= length) return [walker.currentNode, offset];
    offset -= length;
  }
  return [container, container.childNodes.length];
}

/**
 * Notes a selection inside `container` by its place in the text. The returned function puts it back if its nodes
 * were replaced, as when a paragraph turns out to be a heading or a list turns out to be loose.
 */
export function holdSelection(container: Element): () => void {
  const selection = getSelection();
  const root = container.getRootNode();
  const shadowRoots = root instanceof ShadowRoot ? [root] : [];
  const range = selection?.rangeCount ? selection.getComposedRanges?.({ shadowRoots })[0] : undefined;
  if (
    !range ||
    range.collapsed ||
    !container.contains(range.startContainer) ||
    !container.contains(range.endContainer)
  ) {
    return () => {};
  }
  const offsetOf = (node: Node, offset: number): number => {
    const before = new Range();
    before.setStart(container, 0);
    before.setEnd(node, offset);
    return before.toString().length;
  };
  const start = offsetOf(range.startContainer, range.startOffset);
  const end = offsetOf(range.endContainer, range.endOffset);
  return () => {
    if (range.startContainer.isConnected && range.endContainer.isConnected) return;
    selection?.setBaseAndExtent(...pointAt(container, start), ...pointAt(container, end));
  };
}
