import { LONGEST_TEXT, type LogEvent } from "../protocol";
import type { Context } from "./context";
import { el, field, form, panel } from "./dom";
import { clockText } from "./words";

const MOST_KEPT = 200;

/** What has happened, and a line to speak by. */
export function log({ mirror, order }: Context): HTMLElement {
  const [list, speech] = [el("ol.log"), field("Say something")];
  list.role = "log";
  speech.maxLength = LONGEST_TEXT;
  const say = form(() => {
    if (speech.value.trim()) order({ type: "say", text: speech.value });
    speech.value = "";
    speech.blur();
  }, speech);

  mirror.updated.on(({ events }) => {
    say.hidden = mirror.body === null;
    if (!events) return;
    const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 20;
    list.append(...events.map(row));
    while (list.childElementCount > MOST_KEPT) list.firstChild?.remove();
    if (wasAtEnd) list.scrollTop = list.scrollHeight;
  });
  return panel("Events", innerWidth > 800, list, say);
}

function withoutPrefix(text: string, prefix: string): string {
  return text.startsWith(prefix) ? text.slice(prefix.length) : text;
}

function row({ tick, sort, who, text }: LogEvent): HTMLElement {
  const said = sort === "speech" ? el("q", text) : withoutPrefix(text, `${who}.`);
  return el(`li.${sort}`, el("time", clockText(tick)), el("span", el("b", who), " ", said));
}
