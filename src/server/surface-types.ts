import type { StandardSchemaV1 } from '@standard-schema/spec';

/** A value that the surface looks up or computes. */
export type Binding = { '@path': string } | { '@call': string; args?: Record<string, unknown>; catalogId?: string };

interface Scalars {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  object: Record<string, unknown>;
}

interface Roles {
  child: string;
  children: readonly string[] | { componentId: string; path: string };
  action:
    | { event: { name: string; context?: Record<string, unknown>; userMessage?: string | Binding } }
    | { functionCall: Binding };
  link: string | Binding;
  media: string | Binding;
}

type Bindable<V> = Binding | (V extends object ? { readonly [K in keyof V]: Bindable<V[K]> } : V);

type RequiredKeys<S> = S extends { required: readonly (infer K)[] } ? (string extends K ? never : K) : never;

type JsonProps<S> = S extends { properties: infer P }
  ? { readonly [K in keyof P & RequiredKeys<S>]: JsonValue<P[K]> } & { readonly [K in keyof P]?: JsonValue<P[K]> }
  : Record<string, unknown>;

type JsonValue<S> = S extends { a2ui: infer R extends keyof Roles }
  ? Roles[R]
  : S extends { enum: readonly (infer E)[] }
    ? E | Binding
    : S extends { properties: object }
      ? JsonProps<S> | Binding
      : S extends { type: 'array'; items?: infer I }
        ? readonly JsonValue<I>[] | Binding
        : S extends { type: infer T extends keyof Scalars }
          ? Scalars[T] | Binding
          : unknown;

type StandardProps<Input> = { readonly [K in keyof Input]: unknown extends Input[K] ? unknown : Bindable<Input[K]> };

type Props<S> = S extends StandardSchemaV1 ? StandardProps<StandardSchemaV1.InferInput<S>> : JsonProps<S>;

type RoleProps<R> = { readonly [K in keyof R]?: Roles[R[K] & keyof Roles] };

type PropsOf<D> = D extends { props: infer S }
  ? D extends { roles: infer R }
    ? Omit<Props<S>, keyof R> & RoleProps<R>
    : Props<S>
  : Record<string, unknown>;

interface Common {
  id: string;
  weight?: number;
  '@checks'?: readonly { condition: boolean | Binding; message?: string }[];
  '@accessibility'?: Record<string, unknown>;
  '@metadata'?: Record<string, unknown>;
}

/** `described` is a type with no value: it lists the components of a catalog that loads them on use. */
type Definitions<C> =
  | ('described' extends keyof C
      ? C extends { described?: readonly (infer D)[] }
        ? D
        : never
      : C extends { components?: readonly (infer D)[] }
        ? D
        : never)
  | (C extends { extends: infer Base } ? Definitions<Base> : never);

type Written<D> = D extends { name: infer N } ? Common & { component: N } & PropsOf<D> : never;

/** A component of catalog `C`, in A2UI v1.0 spelling. If the type of `C` lists none, any name and props fit. */
export type SurfaceComponent<C> = Written<Definitions<C>>;
