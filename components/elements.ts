export function defineElements(): void {}
