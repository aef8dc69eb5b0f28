import type { Context } from "./context";
import { button, el, field, panel, refill } from "./dom";
import type { ItemMenu } from "./menu";

const MOST_LISTED = 100;

/** Every known item by name: the way to small things, and to all of them without a pointer. */
export function things({ mirror, choices }: Context, menu: ItemMenu): HTMLElement {
  const [list, filter] = [el("ul.rows"), field("Find a thing")];
  const element = panel("Things", false, filter, list) as HTMLDetailsElement;

  const show = (): void => {
    if (!element.open) return;
    const wanted = filter.value.trim().toLowerCase();
    const found = [...mirror.items.values()]
      .map((item) => ({ name: item.name, kind: mirror.kindOf(item).name }))
      .filter(({ name, kind }) => name.includes(wanted) || kind.includes(wanted))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    const rows = found.slice(0, MOST_LISTED).map(({ name, kind }) => {
      const open = button(el("span", el("b", name), el("small", kind)), () => {
        const { right, top } = open.getBoundingClientRect();
        choices.select(name);
        menu.open(name, right, top);
      });
      return el("li", open);
    });
    const more = found.length - rows.length;
    refill(list, ...rows, more > 0 && el("li", el("small", `and ${more} more`)));
  };

  let known = 0;
  mirror.updated.on(({ items, gone }) => {
    if (gone || (items && known !== mirror.items.size)) show();
    known = mirror.items.size;
    // A world from PDDL has nothing to draw, so this list is all there is of it.
    if (mirror.welcome?.spatial === false && items) element.open = true;
  });
  filter.addEventListener("input", show);
  element.addEventListener("toggle", show);
  return element;
}
