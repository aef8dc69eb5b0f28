import type { Person } from "../protocol";
import type { Context } from "./context";
import { button, el, field, form, panel, refill } from "./dom";

export const NAME_KEY = "name";

/** Who is connected, and the name that this page goes by. */
export function people({ connection, mirror, choices }: Context): HTMLElement {
  const list = el("ul.rows");
  const name = field("Your name");
  name.maxLength = 80;
  name.addEventListener("change", () => {
    localStorage.setItem(NAME_KEY, name.value);
    connection.rename(name.value);
  });

  const row = ({ name, role, body, mind, away }: Person): HTMLElement => {
    const note = [body !== name && body, mind ? "mind" : role, away && "away"].filter(Boolean);
    const select = button(el("span", el("b", name), el("small", note.join(" · "))), () =>
      choices.select(body),
    );
    select.disabled = body === null;
    return el(away ? "li.person.away" : "li.person", select);
  };
  mirror.updated.on((update) => update.people && refill(list, ...update.people.map(row)));
  return panel(
    "Who is here",
    innerWidth > 800,
    list,
    form(() => name.blur(), name),
  );
}
