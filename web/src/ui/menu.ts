import { Watch } from "../net/watch";
import type { Entry, Kind, Menu } from "../protocol";
import type { Context } from "./context";
import { el, fill, named, refill } from "./dom";
import { menuRows } from "./rows";
import { spaced } from "./words";

const MARGIN = 12;
const GAP = 28;

/** What can be done with an item, straight from its manual. */
export class ItemMenu {
  private readonly heading = el("h2");
  private readonly rows = el("div.entries");
  readonly element = named("Menu", el("section.card.menu", this.heading, this.rows));
  private readonly watch: Watch<Menu>;
  private item: string | null = null;
  private anchor = { x: 0, y: 0 };

  constructor(private readonly context: Context) {
    this.element.hidden = true;
    this.watch = new Watch<Menu>(context.connection, (answer) => this.show(answer));
    context.mirror.itemGone.on((name) => name === this.item && this.close());
    addEventListener("resize", () => this.close());
  }

  get isOpen(): boolean {
    return this.item !== null;
  }

  open(item: string, x: number, y: number): void {
    this.close();
    this.item = item;
    this.anchor = { x, y };
    fill(this.heading, spaced(item));
    fill(this.rows);
    if (this.context.mirror.body) this.watch.ask({ type: "get_menu", item });
    else this.show(new Error("you are only watching"));
  }

  close(): void {
    this.item = null;
    this.element.hidden = true;
    this.watch.ask(null);
  }

  private show(answer: Menu | Error): void {
    const item = this.context.mirror.items.get(this.item ?? "");
    if (!item) return;
    const kind = this.context.mirror.kindOf(item);
    const entries = answer instanceof Error ? allGreyed(item.name, kind, answer) : answer.entries;
    const rows = menuRows(kind, entries, (call) => {
      this.context.order({ type: "start", item: call[0], function: call[1], args: call[2] });
      this.close();
    });
    refill(this.rows, ...rows, !rows.length && el("small", "It has no functions."));

    // Once placed it stays, so that a row does not slide from under the pointer.
    if (!this.element.hidden) return;
    this.element.hidden = false;
    const { width, height } = this.element.getBoundingClientRect();
    // On the side away from the middle of the page, which is where the action usually is.
    const { x } = this.anchor;
    const beside = x < innerWidth / 2 && x > 2 * width + 2 * GAP ? x - width - GAP : x + GAP;
    const left = Math.max(MARGIN, Math.min(beside, innerWidth - width - MARGIN));
    const top = Math.max(
      MARGIN,
      Math.min(this.anchor.y - height / 2, innerHeight - height - MARGIN),
    );
    Object.assign(this.element.style, { left: `${left}px`, top: `${top}px` });
  }
}

function allGreyed(item: string, kind: Kind, why: Error): Entry[] {
  return kind.functions.map(({ name }) => ({ call: [item, name, []], reason: why.message }));
}
