// Floor: DOM written for exactly these workloads, with no validation, binding or virtualisation.
function element(tag, style, ...children) {
  const node = document.createElement(tag);
  node.style.cssText = style;
  node.append(...children);
  return node;
}

export function mount(root) {
  const values = [];

  function setRow({ name, value }, i) {
    if (!values[i]) {
      values[i] = new Text(value);
      root.append(
        element(
          'div',
          'display:flex;gap:8px',
          element('span', '', name),
          element('span', '', values[i]),
          element('button', '', 'Pick'),
        ),
      );
    } else if (values[i].data !== value) values[i].data = value;
  }

  return {
    process({ updateDataModel: data, updateComponents: update }) {
      if (data?.path === '/') data.value.items.forEach(setRow);
      else if (data) values[data.path.split('/')[2]].data = data.value;
      else if (update?.components[1].component === 'Card') {
        const texts = update.components.slice(3).map(({ text }) => element('div', '', text));
        root.append(element('div', 'border:1px solid #ccc;margin:8px;padding:16px', ...texts));
      }
    },
  };
}
