import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { html } from 'hono/html';

const DEMO = join(import.meta.dirname, '..');
const EXAMPLES = join(DEMO, '../node_modules/@a2ui/web_core/src/v1_0/schemas/catalogs/basic/examples');
const DESIGN_SYSTEM = join(DEMO, '../node_modules/@awesome.me/webawesome/dist-cdn');
const POLICY =
  "default-src 'self'; img-src 'self' data: blob:; media-src 'self' data: blob:; require-trusted-types-for 'script'";

interface Page {
  path: string;
  title: string;
  order: number;
  text: string;
}

async function readFiles(folder: string, extension: string): Promise<[name: string, text: string][]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(extension)).sort();
  return Promise.all(names.map(async (name) => [name, await readFile(join(folder, name), 'utf8')]));
}

/** Every HTML file in `demo/` is a page. Its title and its `demo-order` put it in the navigation. */
async function readPages(): Promise<Page[]> {
  const pages = (await readFiles(DEMO, '.html')).map(([name, text]) => ({
    path: name === 'index.html' ? '/' : `/${name}`,
    title: /<title>([^<·]*)/.exec(text)?.[1]?.trim() ?? name,
    order: Number(/name="demo-order" content="(\d+)"/.exec(text)?.[1] ?? 99),
    text,
  }));
  return pages.sort((a, b) => a.order - b.order);
}

const header = (pages: Page[], current: Page, modelLabel: string) => html`
  <header class="site-header">
    <a class="site-name" href="/"><img src="/assets/icon.svg" alt="" width="22" height="22" />agentic-elements</a>
    <nav aria-label="Demo pages">
      ${pages.map((page) => html`<a href="${page.path}" aria-current="${page === current ? 'page' : 'false'}">${page.title}</a>`)}
    </nav>
    <p class="site-model">${modelLabel}</p>
  </header>
`;

export function pageRoutes(modelLabel: string): Hono {
  return new Hono()
    .get('/cdn/*', serveStatic({ root: join(DEMO, '../dist') }))
    .get(
      '/webawesome/*',
      serveStatic({ root: DESIGN_SYSTEM, rewriteRequestPath: (path) => path.replace('/webawesome', '') }),
    )
    .get('/favicon.ico', serveStatic({ path: join(DEMO, 'assets/icon.svg') }))
    .get('/gallery/examples.json', async (context) =>
      context.json((await readFiles(EXAMPLES, '.json')).map(([, text]) => JSON.parse(text))),
    )
    .get('/*', async (context, next) => {
      const pages = await readPages();
      const page = pages.find(({ path }) => path === context.req.path.replace('/index.html', '/'));
      if (!page) return next();
      const markup = String(await header(pages, page, modelLabel));
      context.header('content-security-policy', POLICY);
      return context.html(page.text.replace('<!-- header -->', () => markup));
    })
    .get('/:file{.+\\.(?:css|js|json|svg)}', serveStatic({ root: DEMO }));
}
