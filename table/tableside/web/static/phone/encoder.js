// A worker that turns one frame at a time into a JPEG.

// The table's limits on a frame.
const MOST_PIXELS = 4096 * 3072;
const MOST_BYTES = 4 * 2 ** 20;
const QUALITIES = [0.8, 0.6, 0.4]; // the first whose file is small enough is used
const canvas = new OffscreenCanvas(1, 1);

async function encode({ frame, turns, longestSide }) {
  const scale = Math.min(1, longestSide / Math.max(frame.width, frame.height), Math.sqrt(MOST_PIXELS / (frame.width * frame.height)));
  const [width, height] = [frame.width, frame.height].map((side) => Math.floor(side * scale));
  [canvas.width, canvas.height] = turns % 2 ? [height, width] : [width, height];
  const context = canvas.getContext("2d", { alpha: false });
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((turns * Math.PI) / 2);
  context.drawImage(frame, -width / 2, -height / 2, width, height);
  frame.close();
  for (const quality of QUALITIES) {
    const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality });
    if (jpeg.size <= MOST_BYTES) return { jpeg, size: `${canvas.width} × ${canvas.height}` };
  }
  return null;
}

onmessage = async ({ data }) => postMessage(await encode(data).catch(() => null));
