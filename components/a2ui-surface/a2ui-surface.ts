import { ReactiveElement } from 'lit';

export class A2uiSurface extends ReactiveElement {}
