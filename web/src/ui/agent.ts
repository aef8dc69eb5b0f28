import type { Agent } from "../protocol";
import { chips, lines, section } from "./aspects";
import { type Child, el } from "./dom";
import { shown, spaced } from "./words";

/** Keys of the planner's account that have a place of their own, or are not worth one. */
const LAID_OUT = ["status", "goal", "plan", "plans", "why", "missing", "learned", "believes"];

/** A mind may say anything of itself, so nothing here counts on the form of its account. */
export function agentAspect({ driver, goal, goal_met, account, knows, path }: Agent): Child[] {
  const told: Record<string, unknown> = isRecord(account) ? account : { account };
  const text = (key: string) =>
    told[key] === undefined || told[key] === null ? "" : shown(told[key]);
  const list = (key: string) => (Array.isArray(told[key]) ? told[key].map(shown) : []);
  const metres = path.slice(1).reduce((sum, [x, z], index) => {
    const [fromX, fromZ] = path[index] ?? [x, z];
    return sum + Math.hypot(x - fromX, z - fromZ);
  }, 0);
  const plan = list("plan");
  const learned = isRecord(told.learned) ? Object.keys(told.learned) : [];
  return [
    el(
      "p",
      driver ? `Driven by ${driver}` : "Nobody drives it",
      text("status") && ` · ${text("status")}`,
    ),
    section(
      "Goal",
      goal ? lines([goal]) : el("p", "None."),
      goal && goal_met && el("p.met", "It holds."),
    ),
    section("Why it has no plan", text("why") && el("p", text("why"))),
    section(
      "Plan",
      plan.length > 0 && el("ol.plan", ...plan.map((step) => el("li", el("code", step)))),
    ),
    section("Path", metres > 0 && el("p", `${metres.toFixed(1)} m to go`)),
    section("Has read the manuals of", chips(learned)),
    section("Knows of", knows ? chips(knows) : el("p", "Everything.")),
    section("Believes", lines(list("believes"))),
    ...Object.keys(told)
      .filter((key) => !LAID_OUT.includes(key))
      .map((key) => section(spaced(key), text(key) && lines([text(key)]))),
  ];
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
