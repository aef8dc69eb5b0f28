import { Watch } from "../net/watch";
import type { Entry, FunctionManual, Kind, Menu } from "../protocol";
import type { Context } from "./context";
import { button, el, field, fill, form, named, refill } from "./dom";
import { sentence, shown, spaced } from "./words";

const MARGIN = 12;
const GAP = 28;
const MOST_ALIKE = 6;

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
    const rows = merged(entries)
      .toSorted((a, b) => Number(a.reason !== null) - Number(b.reason !== null))
      .map((entry) =>
        this.row(
          entry,
          kind.functions.find(({ name }) => name === entry.call[1]),
        ),
      );
    refill(
      this.rows,
      ...rows,
      !rows.length && el("small", "Its manual has nothing to do with it."),
    );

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

  private row({ call, reason }: Entry, manual: FunctionManual | undefined): HTMLElement {
    const [item, name, args] = call;
    const inputs = args.map((arg, index) => {
      const wanted = manual?.args[index];
      return arg === null && reason === null && wanted ? blank(wanted.name, wanted.type) : null;
    });
    const start = (): void => {
      const filled = inputs.map((input, index) => {
        if (!input) return args[index] ?? null;
        return input.type === "number" ? input.valueAsNumber : input.value;
      });
      this.context.order({ type: "start", item, function: name, args: filled });
      this.close();
    };
    const given = args.filter((arg) => arg !== null).map((arg) => spaced(shown(arg)));
    const label = [spaced(name), ...given].join(" ");
    const note = reason === null ? (manual?.about ?? "") : sentence(reason);
    const submit = named(
      label,
      button(el("span", el("b", label), el("small", note)), () => {}),
    );
    Object.assign(submit, { type: "submit", disabled: reason !== null });
    return form(start, submit, inputs.some(Boolean) && el("div.blanks", ...inputs));
  }
}

function blank(name: string, type: string): HTMLInputElement {
  const input = Object.assign(field(name), { required: true });
  return type === "number" ? Object.assign(input, { type, step: "any" }) : input;
}

/** Many rows that are all greyed for one reason say no more than one does. */
function merged(entries: Entry[]): Entry[] {
  const [first] = entries;
  if (!first?.reason || entries.some(({ reason }) => reason !== first.reason)) return entries;
  const names = new Set(entries.map(({ call }) => call[1]));
  if (names.size < MOST_ALIKE) return entries;
  return [{ call: [first.call[0], [...names].join(", "), []], reason: first.reason }];
}

function allGreyed(item: string, kind: Kind, why: Error): Entry[] {
  return kind.functions.map(({ name }) => ({ call: [item, name, []], reason: why.message }));
}
