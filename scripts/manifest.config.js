/** Files are found in no fixed order, and only those with an element or its base classes matter to tools. */
const tidy = {
  name: 'tidy',
  packageLinkPhase({ customElementsManifest: manifest }) {
    const isElement = ({ tagName }) => tagName;
    manifest.modules = manifest.modules
      .filter(({ declarations }) => declarations.some(isElement))
      .toSorted((a, b) => a.path.localeCompare(b.path, 'en'));
    for (const module of manifest.modules) {
      module.path = `dist/${module.path.replace(/\.ts$/, '.js')}`;
      module.declarations = module.declarations.filter(isElement);
      module.exports = module.declarations.map(({ name }) => ({
        kind: 'js',
        name,
        declaration: { name, module: module.path },
      }));
      for (const element of module.declarations) {
        element.members = element.members?.filter(({ privacy = 'public' }) => privacy === 'public');
      }
    }
  },
};

export default {
  globs: ['components/*/*.ts', 'src/browser/{agent-part,panel-element}.ts'],
  exclude: ['**/*.test.ts', '**/*.harness.ts'],
  litelement: true,
  packagejson: false,
  quiet: true,
  plugins: [tidy],
};
