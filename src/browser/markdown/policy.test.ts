import { expect } from 'chai';
import { until } from '../../../test/support/dom.js';
import { element } from '../element.js';
import { mount, texts } from './markdown.harness.js';

// A policy cannot be taken back, so this test has a page to itself.
it('draws maths, raw HTML, entities and code under a strict CSP', async () => {
  const { show, errors } = await mount();
  const violations = [];
  addEventListener('securitypolicyviolation', (event) => violations.push(event.effectiveDirective));
  const content = "default-src 'self'; require-trusted-types-for 'script'";
  document.head.append(element('meta', { 'http-equiv': 'Content-Security-Policy', content }));

  const container = await show(
    '$$\\pmb{a} \\color{red} \\boxed{b}$$\n\n<div style="color: red">&copy;<style>a {}</style></div>\n\n```js\nlet a\n```',
  );
  expect(texts(container, 'math')).to.have.length(1);
  expect(texts(container, '.hl-kwd')).to.deep.equal(['let']);
  expect(container.textContent).to.contain('©');
  expect(errors).to.deep.equal([]);

  // Reports arrive in order, so one made on purpose shows that none came before it.
  element('img', { src: 'data:,' });
  await until(() => violations.includes('img-src'));
  expect(violations).to.deep.equal(['img-src']);
});
