// What the page and its workers tell each other.

export type Failure = "downloadFailed" | "unsupported" | "engineStopped";

/** One try at a request. */
export interface Order {
  route: string;
  body: string;
  language: string;
  /** A blob's address, which the page revokes to interrupt the work. */
  flag: string;
}

export interface Kernel {
  module: WebAssembly.Module;
  /** The bytes that its tables and its stack take. */
  size: number;
}

/** A helper's first message. Its errands come by the port. */
export interface Briefing {
  kernel: Kernel;
  port: MessagePort;
}

export interface Errand {
  address: number;
  data: Uint8Array<ArrayBuffer>;
  /** To make once the data is in place, which is then sent back. */
  call?: { name: string; words: number; round: number };
}

export type ToWorker = Order | "interrupt" | "helperFailed";

export type FromWorker =
  | { kind: "downloading"; share: number }
  | { kind: "downloaded"; isKept: boolean }
  | { kind: "helperWanted"; briefing: Briefing }
  | { kind: "helpersDismissed" }
  | { kind: "ready" }
  | { kind: "failed"; failure: Failure }
  | { kind: "line"; line: string }
  | { kind: "ended" };
