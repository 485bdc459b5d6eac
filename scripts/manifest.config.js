export default {
  globs: ['components/*/*.ts'],
  exclude: ['**/*.test.ts', '**/*.harness.ts'],
  litelement: true,
  packagejson: false,
  quiet: true,
};
