import { ASSETS_PATH } from "../protocol";
import type { Signal } from "../signal";

const PATIENCE_MS = 1500;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;

/** Something on its way from the server. It is asked for until it comes. */
export class Arrival<Value> {
  value: Value | null = null;
  /** It has been long enough to show something in its stead. */
  isLate = false;

  constructor(
    get: () => Promise<Value>,
    private readonly changed: Signal<void>,
  ) {
    void this.await(get);
  }

  private async await(get: () => Promise<Value>): Promise<void> {
    const timer = setTimeout(() => {
      this.isLate = true;
      this.changed.emit();
    }, PATIENCE_MS);
    for (let delay = FIRST_RETRY_MS; ; delay = Math.min(LONGEST_RETRY_MS, 2 * delay)) {
      this.value = await get().catch(() => null);
      if (this.value) break;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
    clearTimeout(timer);
    this.changed.emit();
  }
}

/** Fetches and decodes each digest once. */
export class Assets<Value> {
  private readonly arrivals = new Map<string, Arrival<Value>>();

  constructor(
    private readonly token: string,
    private readonly changed: Signal<void>,
    private readonly decode: (response: Response) => Promise<Value>,
  ) {}

  get(digest: string): Arrival<Value> {
    const arrival =
      this.arrivals.get(digest) ?? new Arrival(() => this.fetch(digest), this.changed);
    this.arrivals.set(digest, arrival);
    return arrival;
  }

  private async fetch(digest: string): Promise<Value> {
    const headers = { Authorization: `Bearer ${this.token}` };
    const response = await fetch(ASSETS_PATH + digest, { headers });
    if (!response.ok) throw new Error(await response.text());
    return this.decode(response);
  }
}
