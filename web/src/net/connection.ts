import {
  type AnyAnswer,
  type AnyRequest,
  type ErrorAnswer,
  PATH,
  REFUSED,
  REPLACED,
  VERSION,
  type Welcome,
} from "../protocol";
import { Signal } from "../signal";

export type Status =
  | { state: "connecting" | "connected" }
  | { state: "reconnecting"; attempt: number }
  | { state: "ended"; reason: string; mayRetry: boolean };

interface Waiter {
  request: AnyRequest;
  resolve(answer: AnyAnswer): void;
  reject(error: Error): void;
}

const FRAMES_PER_ACK = 8;
const BACK_OFF_MS = 200;
const HEARTBEAT_MS = 3000;
const MOST_MISSED_HEARTBEATS = 4;
const LONGEST_RETRY_MS = 4000;

/** The socket to the server. It comes back by itself, and takes its seat again if it can. */
export class Connection {
  readonly status = new Signal<Status>();
  readonly message = new Signal<AnyAnswer>();
  readonly poses = new Signal<Uint8Array>();
  private socket: WebSocket | null = null;
  private isWelcome = false;
  private refusal: ErrorAnswer | null = null;
  private readonly waiters = new Map<number, Waiter>();
  private lastId = 0;
  private frames = 0;
  private attempts = 0;
  private missedHeartbeats = 0;
  private retry = 0;

  constructor(
    private readonly token: string,
    private readonly wishes: { name: string | null; body: string | null },
  ) {
    setInterval(() => this.beat(), HEARTBEAT_MS);
  }

  open(): void {
    clearTimeout(this.retry);
    if (this.socket) return;
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + PATH);
    this.socket = socket;
    this.frames = this.missedHeartbeats = 0;
    this.refusal = null;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const resume = sessionStorage.getItem(this.token);
      const hello = { type: "hello", version: VERSION, token: this.token, resume, ...this.wishes };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onclose = ({ code }) => this.lost(code);
  }

  rename(name: string): void {
    this.wishes.name = name;
    this.send({ type: "set_name", name });
  }

  /** For what needs no answer, and is not worth sending late. */
  send(request: AnyRequest): void {
    const isOpen = this.isWelcome && this.socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.socket?.send(JSON.stringify(request));
  }

  ask<Answer extends AnyAnswer>(request: AnyRequest): Promise<Answer> {
    if (!this.isWelcome) return Promise.reject(new Error("not connected"));
    const id = ++this.lastId;
    this.send({ ...request, id });
    return new Promise((resolve, reject) => {
      this.waiters.set(id, { request, resolve: (answer) => resolve(answer as Answer), reject });
    });
  }

  private receive(data: string | ArrayBuffer): void {
    this.missedHeartbeats = 0;
    const message: AnyAnswer | null = typeof data === "string" ? JSON.parse(data) : null;
    if ((message === null || message.type === "update") && ++this.frames % FRAMES_PER_ACK === 0) {
      this.send({ type: "ack", frames: this.frames });
    }
    if (message === null) this.poses.emit(new Uint8Array(data as ArrayBuffer));
    else if (message.type === "welcome") this.welcomed(message);
    else if (message.type === "error" && !this.isWelcome) this.refusal = message;
    else if ("id" in message && typeof message.id === "number") this.answered(message.id, message);
    else this.message.emit(message);
  }

  private welcomed(welcome: Welcome): void {
    sessionStorage.setItem(this.token, welcome.resume);
    this.isWelcome = true;
    this.attempts = 0;
    this.message.emit(welcome);
    this.status.emit({ state: "connected" });
  }

  private answered(id: number, answer: AnyAnswer): void {
    const waiter = this.waiters.get(id);
    if (waiter && answer.type === "error" && answer.code === "too_fast") {
      setTimeout(() => this.waiters.has(id) && this.send({ ...waiter.request, id }), BACK_OFF_MS);
      return;
    }
    this.waiters.delete(id);
    if (answer.type === "error") waiter?.reject(new Error(answer.message));
    else waiter?.resolve(answer);
  }

  /** A broken network can leave a socket looking open for minutes. */
  private beat(): void {
    if (!this.socket) return;
    if (++this.missedHeartbeats > MOST_MISSED_HEARTBEATS) this.lost(0);
    else this.send({ type: "ack", frames: this.frames, id: ++this.lastId });
  }

  private lost(code: number): void {
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    this.isWelcome = false;
    for (const waiter of this.waiters.values()) waiter.reject(new Error("not connected"));
    this.waiters.clear();
    if (code === REPLACED || this.refusal?.code === "gone") sessionStorage.removeItem(this.token);

    if (this.refusal?.code === "gone") {
      this.open();
    } else if (code === REPLACED) {
      this.status.emit({
        state: "ended",
        reason: "another page has taken this seat",
        mayRetry: true,
      });
    } else if (code === REFUSED) {
      const reason = this.refusal?.message ?? "the server closed the connection";
      this.status.emit({ state: "ended", reason, mayRetry: this.refusal?.code !== "denied" });
    } else {
      this.status.emit({ state: "reconnecting", attempt: ++this.attempts });
      const delay = Math.min(LONGEST_RETRY_MS, 400 * 2 ** (this.attempts - 1));
      this.retry = setTimeout(() => this.open(), delay);
    }
  }
}
