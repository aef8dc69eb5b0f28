import type { Entry, FunctionManual, Kind } from "../protocol";
import { el, field, form, named } from "./dom";
import { sentence, shown, spaced } from "./words";

type Call = Entry["call"];

const MOST_ROWS_FOR_A_FUNCTION = 4;
const MOST_ALIKE = 6;

/** A menu's rows, the available ones first. A function with many calls gets one, with a picker. */
export function menuRows(kind: Kind, entries: Entry[], start: (call: Call) => void): HTMLElement[] {
  const [first] = entries;
  const isAllAlike = first?.reason && entries.every(({ reason }) => reason === first.reason);
  if (isAllAlike && kind.functions.length >= MOST_ALIKE) {
    const names = kind.functions.map(({ name }) => spaced(name));
    return [form(() => {}, entryButton(names.join(", "), first.reason, ""))];
  }
  return kind.functions
    .flatMap((manual) => {
      const own = entries.filter(({ call }) => call[1] === manual.name);
      const isMany = own.length > MOST_ROWS_FOR_A_FUNCTION && own[0]?.reason === null;
      return (isMany ? [own] : own.map((entry) => [entry])).map((group) => ({ manual, group }));
    })
    .sort((a, b) => Number(a.group[0]?.reason !== null) - Number(b.group[0]?.reason !== null))
    .map(({ manual, group }) => row(manual, group, start));
}

function row(manual: FunctionManual, group: Entry[], start: (call: Call) => void): HTMLElement {
  const first = group[0] as Entry;
  const picker = group.length > 1 ? pickerOf(manual, group) : null;
  const inputs = first.call[2].map((arg, index) => {
    const wanted = manual.args[index];
    return arg === null && first.reason === null && wanted ? blank(wanted.name, wanted.type) : null;
  });
  const submit = (): void => {
    const [item, name, args] = (group[picker?.selectedIndex ?? 0] ?? first).call;
    const typed = inputs.map((each) =>
      each?.type === "number" ? each.valueAsNumber : each?.value,
    );
    start([item, name, args.map((arg, index) => typed[index] ?? arg)]);
  };
  const label = [spaced(manual.name), ...(picker ? [] : given(first.call))].join(" ");
  const blanks = [picker, ...inputs].filter(Boolean);
  return form(
    submit,
    entryButton(label, first.reason, manual.about),
    blanks.length > 0 && el("div.blanks", ...blanks),
  );
}

function entryButton(label: string, reason: string | null, about: string): HTMLElement {
  const note = el("small", reason === null ? about : sentence(reason));
  const button = named(label, el("button", el("span", el("b", label), note)));
  return Object.assign(button, { disabled: reason !== null });
}

function pickerOf({ args }: FunctionManual, group: Entry[]): HTMLSelectElement {
  const options = group.map(({ call, reason }) => {
    const text = given(call).join(", ") + (reason === null ? "" : `: ${reason}`);
    return Object.assign(new Option(text), { disabled: reason !== null });
  });
  return named(args.map(({ name }) => name).join(", "), el("select", ...options));
}

function given([, , args]: Call): string[] {
  return args.filter((arg) => arg !== null).map((arg) => spaced(shown(arg)));
}

function blank(name: string, type: string): HTMLInputElement {
  const input = Object.assign(field(name), { required: true });
  return type === "number" ? Object.assign(input, { type, step: "any" }) : input;
}
