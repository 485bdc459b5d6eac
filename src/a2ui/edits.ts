import { equal } from '../json/values.js';
import { type DataModel, copyOf } from './data-model.js';
import { isObject } from './messages.js';
import { type Path, formatPointer, isIndex, startsWith } from './pointer.js';

/** What the user entered at a path. */
export interface Edit {
  path: Path;
  value: unknown;
  /** The agent's value that it replaced. */
  replaced: unknown;
  /** The list item that it was typed in, as it was then. */
  item?: { path: Path; value: unknown };
  /** It was typed in a password field. */
  secret?: boolean;
  /** The value at the last action, which the agent may echo while the user types on. */
  carried?: unknown;
  /** An action has gone to the agent since, so the agent may reset the field. */
  sent?: boolean;
}

/** Keeps what the user entered from being lost when the agent only repeats itself. */
export class Edits {
  readonly all = new Map<string, Edit>();

  constructor(private readonly data: DataModel) {}

  writeForUser(path: Path, value: unknown, secret?: boolean): void {
    const key = formatPointer(path);
    const edit = this.all.get(key) ?? this.begin(path);
    this.data.write(path, value);
    this.all.set(key, { ...edit, value, secret, sent: false });
  }

  writeForAgent(path: Path, value: unknown): void {
    this.data.write(path, value);
    if (!this.all.size) return;
    const covered = [...this.all.values()].filter((edit) => startsWith(edit.path, path));
    for (const edit of covered) this.all.delete(formatPointer(edit.path));
    if (value != null) this.restore(covered.filter((edit) => edit.path.length > path.length));
  }

  /** Notes an action. All that was typed before it yields to the agent's answer. */
  markSent(): void {
    for (const edit of this.all.values()) {
      edit.sent = true;
      edit.carried = edit.value;
    }
  }

  /** Forgets all edits, and gives them for `restore`. */
  take(): Edit[] {
    const edits = [...this.all.values()];
    this.all.clear();
    return edits;
  }

  /** Puts back the edits since the last action at whose path the agent has said nothing new. */
  restore(edits: Edit[]): void {
    const edited = new Set(edits.map(({ path }) => formatPointer(path)));
    const kept = edits.filter((edit) => !edit.sent && this.isRepeated(edit) && this.isSameItem(edit, edited));
    for (const edit of kept) {
      try {
        this.data.write(edit.path, edit.value);
        this.all.set(formatPointer(edit.path), edit);
      } catch {
        // The model has a new shape, with no place for this value.
      }
    }
  }

  private begin(path: Path): Edit {
    const itemPath = path.slice(0, path.findLastIndex(isIndex) + 1);
    const item = itemPath.length ? { path: itemPath, value: copyOf(this.data.read(itemPath)) } : undefined;
    return { path, value: undefined, replaced: copyOf(this.data.read(path)), item };
  }

  private isRepeated({ path, replaced, carried = replaced }: Edit): boolean {
    const now = this.data.read(path);
    return equal(replaced, now) || equal(carried, now);
  }

  /** Text must not move to another item that took the same index. An item is known by its `id`, or its first field. */
  private isSameItem({ item }: Edit, edited: Set<string>): boolean {
    if (!item) return true;
    const { path, value } = item;
    const now = this.data.read(path);
    if (!isObject(value) || !isObject(now)) return equal(value, now);
    const isUntouched = (key: string): boolean =>
      typeof value[key] !== 'object' && !edited.has(formatPointer([...path, key]));
    const name = 'id' in value ? 'id' : Object.keys(value).find(isUntouched);
    return name === undefined || equal(value[name], now[name]);
  }
}
