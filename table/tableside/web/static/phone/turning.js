// A phone that points at the floor cannot tell which way is up, so its screen turns at a touch, and
// its picture turns with it. Turning each frame back keeps the table still.

// Clockwise quarter turns that fix a frame to the phone's body, with its long side across.
// `angle` is the screen's, in degrees.
export function quarterTurns(angle, width, height) {
  const back = (Math.round(angle / 90) + 4) % 4;
  const upright = back % 2 ? width > height : height > width;
  return upright ? (back + 3) % 4 : back;
}

// Safari's older name comes first, because its versions disagree on the sign of the newer one.
export const screenAngle = () => window.orientation ?? screen.orientation.angle;
