import { Lexer } from 'marked';
import { type ESTree, type Plugin, parseSync } from 'vite';

/** The options that `src/browser/markdown/lexer.ts` leaves off, and the one that it turns on. */
const UNSET_OPTION = /this\.options\.(?:pedantic|breaks|extensions|hooks)\b/g;
const GFM_OPTION = /this\.options\.gfm\b/g;
const BLOCK_GRAMMARS = /\{normal:\w+,gfm:\w+,pedantic:\w+\}/;
const INLINE_GRAMMARS = /\{normal:\w+,gfm:\w+,breaks:\w+,pedantic:\w+\}/;

/** Turns the table of small patterns into variables, whose names can be shortened, and which go if they are unused. */
function spreadPatterns(source: string): string {
  const table = parseSync('marked.js', source)
    .program.body.flatMap((statement) => (statement.type === 'VariableDeclaration' ? statement.declarations : []))
    .find(({ init }) => source.startsWith('{codeRemoveIndent:', init?.start))!;
  const name = source.slice(table.id.start, table.id.end);
  const variables = (table.init as ESTree.ObjectExpression).properties.map(
    ({ start, end }) => `pattern_${source.slice(start, end).replace(':', '=')}`,
  );
  const keys = variables.map((variable) => /_(\w+)/.exec(variable)![1]).join('|');
  const uses = new RegExp(`(?:(?:this\\.rules|\\w+)\\.other|\\b${name})\\.(${keys})\\b`, 'g');
  const spread = `${source.slice(0, table.start)}${name}={},${variables.join()}${source.slice(table.end)}`;
  return spread.replace(uses, 'pattern_$1');
}

/** The finished expressions are smaller than the code that puts them together. */
function spellOut(grammar: object): string {
  const rules = Object.entries(grammar).map(([name, rule]) => `${name}: ${rule}`);
  return `{ gfm: { ${rules.join(', ')} } }`;
}

/**
 * Cuts marked down to its lexer for GitHub's grammar. It comes as one file whose top level builds an HTML renderer and
 * three other grammars, which a bundler cannot tell are unused.
 */
export function trimMarked(source: string): string {
  const code = spreadPatterns(source)
    .replace(UNSET_OPTION, '(void 0)')
    .replace(GFM_OPTION, 'true')
    .replace(BLOCK_GRAMMARS, () => spellOut(Lexer.rules.block.gfm))
    .replace(INLINE_GRAMMARS, () => spellOut(Lexer.rules.inline.gfm));
  const text = ({ start, end }: { start: number; end: number }): string => code.slice(start, end);
  const statements = parseSync('marked.js', code).program.body.flatMap((statement) => {
    // These only hang the rest of the library on the `marked` function.
    if (statement.type === 'ExpressionStatement') return [];
    if (statement.type !== 'VariableDeclaration') return text(statement);
    return statement.declarations.map(({ id, init }) => {
      const value = text(init!);
      const isInert = /^(Literal|ClassExpression|ArrowFunctionExpression)$/.test(init!.type);
      return `var ${text(id)} = ${isInert ? value : `/* @__PURE__ */ (() => (${value}))()`};`;
    });
  });
  return statements.join('\n');
}

export const markedLexer = (): Plugin => ({
  name: 'marked-lexer',
  transform: { filter: { id: /\/marked\.esm\.js$/ }, handler: trimMarked },
});
