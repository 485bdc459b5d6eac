export interface Catalog {
  readonly id: string;
}
