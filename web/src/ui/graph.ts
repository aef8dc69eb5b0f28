import type { Neighbourhood } from "../protocol";
import { shown } from "./words";

export interface GraphNode {
  text: string;
  sort: "item" | "concept" | "literal";
  x: number;
  y: number;
}

export interface GraphEdge {
  from: GraphNode;
  to: GraphNode;
  text: string;
  how: string | null;
}

export const WIDTH = 600;
const ROW = 30;
const LEVEL = 54;
const SIDE = 225;
const LINKS = ["is_a", "inst_of"];

/** The hierarchy goes upwards from the centre, what leads to it on the left, the rest on the right. */
export function layOut(name: string, { edges, items }: Neighbourhood) {
  const isItem = items.includes(name);
  const centre: GraphNode = { text: name, sort: isItem ? "item" : "concept", x: 0, y: 0 };
  const above = new Map<string, GraphNode>(isItem ? [] : [[name, centre]]);
  const sides: [GraphNode[], GraphNode[]] = [[], []];
  const drawn: GraphEdge[] = [];
  const concept = (text: string): GraphNode => {
    above.set(text, above.get(text) ?? { text, sort: "concept", x: 0, y: 0 });
    return above.get(text) as GraphNode;
  };

  for (const { name: text, args, value, how } of edges) {
    const [first = "", ...rest] = args.map(shown);
    const last = rest.at(-1) ?? "";
    if (LINKS.includes(text) && (isItem || last !== name)) {
      drawn.push({
        from: text === "inst_of" ? centre : concept(first),
        to: concept(last),
        text,
        how,
      });
      continue;
    }
    const isOutgoing = first === name;
    const others = [...(isOutgoing ? rest : args.map(shown).filter((term) => term !== name))];
    const isThing = others.length === 1 && value === null && text !== "has_lex";
    const label = [...others, ...(value === null ? [] : [shown(value)])].join(" ") || "true";
    const sort = !isThing ? "literal" : items.includes(label) ? "item" : "concept";
    const node: GraphNode = { text: label, sort, x: 0, y: 0 };
    sides[Number(isOutgoing)]?.push(node);
    drawn.push({ from: isOutgoing ? centre : node, to: isOutgoing ? node : centre, text, how });
  }

  const tree = stackUp(
    centre,
    drawn.filter(({ to }) => above.get(to.text) === to && to !== centre),
  );
  sides.forEach((side, index) => {
    side.forEach((node, row) => {
      Object.assign(node, { x: index ? SIDE : -SIDE, y: row * ROW });
    });
  });
  const nodes = [...new Set([centre, ...tree, ...sides.flat()])];
  const heights = nodes.map(({ y }) => y);
  return {
    nodes,
    edges: drawn,
    top: Math.min(...heights) - ROW,
    bottom: Math.max(...heights) + ROW,
  };
}

/** Each concept goes one level above the highest of those that lead to it. */
function stackUp(centre: GraphNode, links: GraphEdge[]): GraphNode[] {
  const levels = new Map<GraphNode, number>([[centre, 0]]);
  // A cycle would climb for ever, so there are no more rounds than links.
  for (const _ of links) {
    for (const { from, to } of links) {
      const level = Math.min(links.length, (levels.get(from) ?? 0) + 1);
      levels.set(to, Math.max(levels.get(to) ?? 0, level));
    }
  }
  const used = [...new Set(levels.values())].sort((a, b) => a - b);
  for (const [node, level] of levels) {
    const peers = [...levels].filter(([, each]) => each === level).map(([peer]) => peer);
    const gap = Math.min(150, (WIDTH - 100) / peers.length);
    node.x = (peers.indexOf(node) - (peers.length - 1) / 2) * gap;
    node.y = -used.indexOf(level) * LEVEL;
  }
  return [...levels.keys()];
}
