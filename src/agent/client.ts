export declare class AgentClient {
  readonly threadId: string;
}
