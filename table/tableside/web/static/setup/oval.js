// A ready layout of zones: the seats round an oval table, with the dealer at the picture's foot.

export const ROWS = ["front", "middle", "back"];

const DEALERS_SHARE = 0.14; // of the way round the rail
const WIDEST_SHARE = 0.15;
const GAP = 0.002;
const STEPS = 400;
const SQUARENESS = 0.62; // 1 is an ellipse, and 0 a rectangle
const WIDE = 16 / 9;
const RAIL = [0.49, 0.48];
const BETTING_LINE = [0.27, 0.18];
const BOARD = [[0.33, 0.39], [0.67, 0.39], [0.67, 0.6], [0.33, 0.6]];

const bend = (part) => Math.sign(part) * Math.abs(part) ** SQUARENESS;
const outline = Array.from({ length: STEPS + 1 }, (_, step) => {
  const angle = (2 * Math.PI * step) / STEPS;
  return [-bend(Math.sin(angle)), bend(Math.cos(angle))];
});
const lengths = outline.reduce((sums, [x, y], step) => {
  const [lastX, lastY] = outline[step - 1] ?? [x, y];
  return [...sums, (sums.at(-1) ?? 0) + Math.hypot((x - lastX) * WIDE, y - lastY)];
}, []);

// `round` runs clockwise from the dealer, and `out` from the betting line to the rail; both 0 to 1.
function pointAt(round, out) {
  const step = lengths.findIndex((length) => length >= round * lengths.at(-1));
  const past = (round * lengths.at(-1) - lengths[step - 1]) / (lengths[step] - lengths[step - 1]);
  return [0, 1].map((axis) => {
    const direction = outline[step - 1][axis] + past * (outline[step][axis] - outline[step - 1][axis]);
    return 0.5 + direction * (BETTING_LINE[axis] + out * (RAIL[axis] - BETTING_LINE[axis]));
  });
}

export function ovalZone(name, seats) {
  if (name === "board") return BOARD;
  const [seat, row] = name.split(".");
  const share = (1 - DEALERS_SHARE) / seats;
  const middle = DEALERS_SHARE / 2 + (seat - 0.5) * share;
  const half = Math.min(share, WIDEST_SHARE) / 2 - GAP;
  const band = ROWS.indexOf(row);
  const [inner, outer] = row ? [band / 3 + 0.01, (band + 1) / 3 - 0.01] : [0, 1];
  // A fifth corner lets a seat follow the rail's curve. Rows are straight.
  const alongRail = row ? [middle - half, middle + half] : [middle - half, middle, middle + half];
  return [...alongRail.map((round) => pointAt(round, outer)), pointAt(middle + half, inner), pointAt(middle - half, inner)];
}
