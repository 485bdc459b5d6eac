import { expect } from 'chai';
import { fixture } from '../../../test/support/dom.js';
import { formValues } from './fields.js';
import { describeForm, readElement, useForm } from './for-agent.js';

const form = (fields) => fixture(`<form>${fields}</form>`);
const named = (names) =>
  names
    .split(' ')
    .map((name) => `<input name="${name}">`)
    .join('');
const seen = (element) => Object.keys(formValues(element));
const fill = (element, values, submit = false) => useForm(element, values, submit, new AbortController().signal);

describe('the fields that an agent sees', () => {
  it('include ordinary ones whose names are near to a secret', () => {
    const names =
      'cc session pass_type day_pass passengers signature secretary author pan_size max_tokens pin_label discard_code loyalty_card_number expiry promo_code';
    expect(seen(form(named(names)))).to.deep.equal(names.split(' '));
    const others = form(`<input type="checkbox" name="cookie_consent"><input type="checkbox" name="show_password">
      <input type="radio" name="pay" id="credit-card"><input name="pincode" autocomplete="postal-code">
      <label>Email for your password reset <input name="to" type="email"></label>`);
    expect(seen(others)).to.deep.equal(['cookie_consent', 'show_password', 'pay', 'pincode', 'to']);
  });

  it('leave out secrets known by name, label, placeholder or masking', () => {
    const names =
      'user[pass] password2 otp1 pin cvv2 2faCode card[number] ccnum cardholder name_on_card exp_month expiryDate api_token';
    const secrets =
      form(`${named(names)}<label>Card number * <input name="a"></label><label>Password <input name="b"></label>
      <input name="c" aria-label="Enter the 6-digit code"><input name="d" placeholder="MM / YY"><select name="exp-year"></select>
      <input name="e" style="-webkit-text-security: disc"><label>Mật khẩu <input name="f"></label><input name="passport_expiry">`);
    expect(seen(secrets)).to.deep.equal(['passport_expiry']);
    expect([...secrets.elements].map(readElement).filter((value) => value !== undefined)).to.have.length(1);
  });

  it('leave out hidden ones, also while the form is out of sight', () => {
    const element = form(`<input name="a" style="display:none"><p style="visibility:hidden"><input name="b"></p>
      <details><input name="folded"><input name="c" style="display:none"></details><p aria-hidden="true"><input name="d"></p><input name="shown">`);
    expect(seen(element)).to.deep.equal(['folded', 'shown']);
    element.hidden = true;
    expect(seen(element)).to.deep.equal(['folded', 'shown']);
  });

  it('keep apart fields that share a name', () => {
    const element = form(`<input name="a" value="1"><input name="a" value="2"><input name="a_2" value="3">
      <input name="b" value="4"><input name="b" type="radio" value="x"><input name="b" type="radio" value="y" checked>`);
    expect(formValues(element)).to.deep.equal({ a: '1', a_3: '2', a_2: '3', b: '4', b_2: 'y' });
  });

  it('have keys that model providers take, whatever their names', async () => {
    const long = `a[${'b'.repeat(70)}]`;
    const names = `user[email] tags[] tags[] a[b] a_b a:b 姓名 城市 prénom first-name ${long}1 ${long}2 ${long}2`;
    const element = form(named(names));
    const { properties } = describeForm(
      element,
      Object.assign(document.createElement('div'), { name: 'fill' }),
    ).parameters;
    const keys = Object.keys(properties);
    expect(keys.filter((key) => /^[\w.-]{1,64}$/.test(key))).to.have.length(13);
    expect(keys).to.include.members(['user_email', 'tags', 'tags_2', 'a_b', 'first-name']);
    expect(properties[keys[6]].description).to.equal('姓名');
    await fill(element, Object.fromEntries(keys.map((key) => [key, key])));
    expect(Array.from(element.elements, ({ value }) => value)).to.deep.equal(keys);
    expect((await fill(element, { 'user[email]': 'a@b.test' })).changed).to.deep.equal(['user_email']);
    element.elements['姓名'].remove();
    expect(formValues(element)[keys[7]]).to.equal(keys[7]);
  });

  it('give a lone checkbox as checked or not', () => {
    expect(readElement(fixture('<input type="checkbox">'))).to.equal(false);
  });
});

describe('filling a form', () => {
  it('refuses what the browser would replace, and says when the page puts a value back', async () => {
    const element = form(
      '<input name="a" type="range" value="5"><input name="b" type="color" value="#ff0000"><input name="c" value="x">',
    );
    element.c.addEventListener('input', () => queueMicrotask(() => (element.c.value = 'x')));
    const { changed, errors } = await fill(element, { a: 500, b: 'warm', c: 'y' });
    expect([changed, Object.keys(errors)]).to.deep.equal([[], ['a', 'b', 'c']]);
    expect(formValues(element)).to.deep.equal({ a: 5, b: '#ff0000', c: 'x' });
  });

  it('comes back to a field that a later one makes ready, and takes a value that is already there', async () => {
    const element = form(`<select name="city"></select><input name="note" disabled><input name="country">
      <select name="twice"><option>a</option><option>b</option><option>a</option></select>`);
    element.country.addEventListener('change', () => {
      element.city.append(new Option('Hanoi'), new Option('Hue'));
      element.note.disabled = false;
    });
    const values = { city: 'Hue', note: 'n', country: 'VN', twice: 'a' };
    expect(await fill(element, values)).to.deep.include({ changed: ['country', 'city', 'note'], errors: {} });
    expect(formValues(element)).to.deep.equal(values);
  });

  it('takes names that objects and forms have too', async () => {
    const names = ['__proto__', 'constructor', 'submit', 'action', 'id', 'length', 'a[b].c', 'tên'];
    const values = Object.fromEntries(names.map((name) => [name, 'x']));
    const element = form(named(names.join(' ')));
    expect((await fill(element, values)).changed)
      .to.have.length(8)
      .and.include.members(names.slice(0, 6));
    expect(Array.from(element.querySelectorAll('input'), ({ value }) => value)).to.deep.equal(Object.values(values));
  });

  it('submits by the default button, but not while that is disabled or after a stop', async () => {
    const element = form('<input name="a"><button name="do" value="save" disabled></button>');
    const submitters = [];
    element.addEventListener('submit', (event) => (event.preventDefault(), submitters.push(event.submitter.value)));
    expect((await fill(element, { a: '1' }, true)).submitted).to.equal(false);
    element.do.disabled = false;
    const stop = new AbortController();
    element.addEventListener('input', () => stop.abort(), { once: true });
    expect(await useForm(element, { a: '2' }, true, stop.signal).catch(({ name }) => name)).to.equal('AbortError');
    expect((await fill(element, { a: '3' }, true)).submitted).to.equal(true);
    expect(submitters).to.deep.equal(['save']);
  });
});
