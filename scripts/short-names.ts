import { type ESTree, type Plugin, parseSync, Visitor } from 'vite';

/** Base classes from outside the kit. A class on top of one of ours keeps its names, which could clash when short. */
const OUTSIDE_BASES = /^(LitElement|ReactiveElement|HTMLElement|Error|Lexer|Tokenizer)$/;

/** A place where a name stands for a property. `isOwn` means that it is surely a member of the class around it. */
interface Use extends ESTree.Span {
  name: string;
  isOwn: boolean;
  isShorthand?: boolean;
}

function scan(program: ESTree.Program): { classes: ESTree.Class[]; uses: Use[] } {
  const classes: ESTree.Class[] = [];
  const uses: Use[] = [];
  const takenFromThis = new Set<unknown>();
  const note = (key: ESTree.Node, isOwn: boolean, isShorthand?: boolean): void => {
    if (key.type === 'Identifier') uses.push({ start: key.start, end: key.end, name: key.name, isOwn, isShorthand });
  };
  new Visitor({
    ClassDeclaration: (node) => void classes.push(node),
    MethodDefinition: (node) => note(node.key, true),
    PropertyDefinition: (node) => note(node.key, true),
    MemberExpression: (node) => note(node.property, !node.computed && node.object.type === 'ThisExpression'),
    Property: (node) => note(node.key, takenFromThis.has(node), node.shorthand),
    Literal: ({ start, end, value }) => void uses.push({ start, end, name: String(value), isOwn: false }),
    VariableDeclarator({ id, init }) {
      if (id.type === 'ObjectPattern' && init?.type === 'ThisExpression')
        for (const property of id.properties) takenFromThis.add(property);
    },
  }).visit(program);
  return { classes, uses };
}

function privateNames({ superClass, body }: ESTree.Class): Set<string> {
  if (superClass && !(superClass.type === 'Identifier' && OUTSIDE_BASES.test(superClass.name))) return new Set();
  return new Set(
    body.body.flatMap((member) =>
      'accessibility' in member &&
      member.accessibility === 'private' &&
      'key' in member &&
      member.key.type === 'Identifier' &&
      member.key.name !== 'constructor' &&
      !member.decorators?.length
        ? member.key.name
        : [],
    ),
  );
}

/**
 * Shortens the names of `private` members, which the compiler keeps inside their class. A name stays if the class also
 * uses it in any other way. The source cannot use `#names` for this, since those fail behind a framework's proxy.
 */
export function shortenPrivateNames(source: string): string {
  const { classes, uses } = scan(parseSync('module.ts', source).program);
  const edits = classes.flatMap((node) => {
    const inside = uses.filter(({ start }) => start > node.start && start < node.end);
    return [...privateNames(node)]
      .map((name) => inside.filter((use) => use.name === name))
      .filter((places) => places.every(({ isOwn }) => isOwn))
      .flatMap((places, index) => places.map((use) => ({ ...use, short: `$${index.toString(36)}` })));
  });
  let code = source;
  for (const { start, end, name, short, isShorthand } of edits.sort((a, b) => b.start - a.start))
    code = code.slice(0, start) + (isShorthand ? `${short}: ${name}` : short) + code.slice(end);
  return code;
}

export const shortNames = (): Plugin => ({
  name: 'short-names',
  enforce: 'pre',
  transform: {
    filter: { id: { include: /\.ts$/, exclude: /node_modules/ }, code: 'private ' },
    handler: shortenPrivateNames,
  },
});
