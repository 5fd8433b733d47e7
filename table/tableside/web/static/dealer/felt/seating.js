// Where each seat goes on the screen. The dealer sits at the bottom, seat 1 is on the dealer's left,
// and the seats go round clockwise, evenly spaced, so that no two overlap.

// A seat's room in pixels, before it is scaled. The style sheet draws it in the same proportions.
const SEATS = {
  full: { width: 176, height: 132, scales: [1.6, 1.45, 1.3, 1.2, 1.1, 1, 0.96], middle: [330, 150] },
  small: { width: 84, height: 78, scales: [1.6, 1.4, 1.25, 1.1, 1, 0.9, 0.8, 0.7, 0.6], middle: [160, 120] },
  // In Open-Face the cards lie in the middle, so a seat is only its number and its stack.
  bare: { width: 72, height: 50, scales: [1.5, 1.35, 1.2, 1, 0.9], middle: [480, 250] },
};
const DEALERS_ROOM = 0.7; // of a seat's
const STEP_PX = 2;
const CRAMPED = 0.72; // of the middle that a size of seat asks for

// The left half of an oval about (0, 0), from the dealer's place round to the far side.
function leftHalf(across, up, radius) {
  const points = [];
  const [x, y] = [across - radius, up - radius];
  const corner = (from, centreY) => {
    for (let arc = 0; arc < (radius * Math.PI) / 2; arc += STEP_PX) {
      points.push([-x + radius * Math.cos(from + arc / radius), centreY + radius * Math.sin(from + arc / radius)]);
    }
  };
  for (let at = 0; at < x; at += STEP_PX) points.push([-at, up]);
  corner(Math.PI / 2, y);
  for (let at = y; at > -y; at -= STEP_PX) points.push([-across, at]);
  corner(Math.PI, -y);
  for (let at = x; at > 0; at -= STEP_PX) points.push([-at, -up]);
  return [...points, [0, -up]];
}

// The seats' centres, with `gap` seats' room from each to the next; or null if they do not all fit.
function spread(path, count, { width, height }, gap) {
  const apart = ([x, y], [x2, y2]) => Math.max(Math.abs(x - x2) / width, Math.abs(y - y2) / height);
  const left = [];
  for (const point of path) {
    const room = left.length ? gap : Math.max((1 + DEALERS_ROOM) / 2, gap * 0.85);
    if (left.length < Math.floor(count / 2) && apart(point, left.at(-1) ?? path[0]) >= room) left.push(point);
  }
  const right = left.map(([x, y]) => [-x, y]).reverse();
  const centres = [...left, ...(count % 2 ? [path.at(-1)] : []), ...right];
  return centres.length === count && apart(left.at(-1), centres[left.length]) >= gap ? centres : null;
}

function spreadEvenly(path, count, seat) {
  let [fits, tooWide] = [1, 16];
  if (!spread(path, count, seat, fits)) return null;
  while (tooWide - fits > 0.01) {
    const gap = (fits + tooWide) / 2;
    if (spread(path, count, seat, gap)) fits = gap;
    else tooWide = gap;
  }
  return spread(path, count, seat, fits);
}

// The largest box in the middle that no seat reaches into.
function freeMiddle(centres, seat, width, height) {
  const tallest = height / 2 - seat.height;
  const halfHeights = [tallest, ...centres.map(([, y]) => Math.abs(y) - seat.height / 2)].filter((up) => up > 0 && up <= tallest);
  const boxes = halfHeights.map((up) => {
    const beside = centres.filter(([, y]) => Math.abs(y) - seat.height / 2 < up - 0.5);
    return { width: 2 * Math.min(width / 2 - seat.width / 2, ...beside.map(([x]) => Math.abs(x) - seat.width / 2)), height: 2 * up };
  });
  const worth = (box) => Math.min(box.width, 2.6 * box.height) * Math.min(box.height, 1.3 * box.width);
  return boxes.filter((box) => box.width > 0).sort((one, other) => worth(other) - worth(one))[0] ?? { width: 0, height: 0 };
}

// Every way to seat the table in this room, the largest and roundest first.
function* arrangements(width, height, count, size) {
  for (const scale of SEATS[size].scales) {
    const seat = { width: SEATS[size].width * scale, height: SEATS[size].height * scale };
    const [across, up] = [(width - seat.width) / 2, (height - seat.height) / 2];
    for (const roundness of up > 0 && across > 0 ? [1, 0.75, 0.5, 0.25] : []) {
      const radius = Math.min(across, up) * roundness;
      const centres = spreadEvenly(leftHalf(across, up, radius), count, seat);
      if (centres) yield { size, scale, seat, radius, centres, middle: freeMiddle(centres, seat, width, height) };
    }
  }
}

function hasMiddle({ size, scale, middle }, part) {
  const [width, height] = SEATS[size].middle.map((pixels) => pixels * scale * part);
  return middle.width >= width && middle.height >= height;
}

// Gives the seats' `size` and `scale`, their `centres` from the table's own, the `radius` of the
// line through them, and the free `middle`. It is null where there is no room for a table at all.
export function arrangeSeats(width, height, count, openFace) {
  if (openFace) return bestOfSize(width, height, count, "bare");
  // Full-sized seats have their own keys, so they are kept even if the middle is a little cramped.
  const full = bestOfSize(width, height, count, "full");
  return full && hasMiddle(full, CRAMPED) ? full : bestOfSize(width, height, count, "small");
}

function bestOfSize(width, height, count, size) {
  let roomiest = null;
  const area = ({ middle }) => middle.width * middle.height;
  for (const each of arrangements(width, height, count, size)) {
    if (hasMiddle(each, 1)) return each;
    if (!roomiest || area(each) > area(roomiest)) roomiest = each;
  }
  return roomiest;
}
