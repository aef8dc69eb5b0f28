const MOST_LIFT = 90;
/** A label's padding, which the next may overlap. */
const SLACK = 5;

/** Lifts labels off each other, from the bottom of the page up. */
export function spreadOut(labels: HTMLElement[]): void {
  const boxes = labels.map((label) => {
    const [x = 0, y = 0] = label.style.translate.split(" ").map(Number.parseFloat);
    return { label, x, y, bottom: y, width: label.offsetWidth, height: label.offsetHeight - SLACK };
  });
  boxes.sort((a, b) => b.y - a.y);
  boxes.forEach((box, index) => {
    for (const other of boxes.slice(0, index).sort((a, b) => b.bottom - a.bottom)) {
      const top = other.bottom - other.height;
      const isAbreast = Math.abs(box.x - other.x) < (box.width + other.width) / 2;
      if (isAbreast && box.bottom > top && box.bottom - box.height < other.bottom) {
        box.bottom = Math.max(top, box.y - MOST_LIFT);
      }
    }
  });
  for (const { label, y, bottom } of boxes) label.style.setProperty("--lift", `${y - bottom}px`);
}
