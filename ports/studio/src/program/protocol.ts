// What passes between client.ts and worker.ts. The worker answers requests in order.
import type { Files } from "../files";

export type Task = { words: string[]; input?: Uint8Array } | { name: string; parameters: object };

export interface Request {
  task: Task;
  files?: Files; // all that the work folder is to hold; without it, the folder stays as it is
  bundles: Record<string, Files>; // those that the worker needs and has not had
}

export interface Outcome<Result = unknown> {
  status: number; // the program's exit status
  output: string;
  messages: string;
  files: Files; // that it made or changed
  result?: Result; // of a call that succeeded
}

export interface Progress {
  done: number;
  total: number;
  stage: string;
}

export type Reply = { progress: Progress } | { outcome: Outcome } | { crash: string };
