"""What the dealer's screen is held to at each size: it fits, nothing overlaps, and keys are big."""

SIZES = {
    "landscape": (1024, 768),
    "upright": (768, 1024),
    "phone": (360, 640),
    "sideways": (640, 360),
}

_FAULTS = """() => {
  const dialog = document.querySelector("dialog[open]");
  const within = dialog ?? document;
  const all = (selector) => [...within.querySelectorAll(selector)]
    .filter((node) => node.checkVisibility() && !node.closest("[inert]"));
  const box = (node) => node.getBoundingClientRect();
  const name = (node) => node.id || node.ariaLabel || node.textContent.trim().slice(0, 30);
  const faults = [];

  const keys = all("button, a, input");
  for (const key of keys) {
    const { width, height, top, left, right, bottom } = box(key);
    if (Math.min(width, height) < 43.9) faults.push(`small: ${name(key)}`);
    const outside = Math.min(top, left, innerWidth - right, innerHeight - bottom) < -1;
    if (outside && !key.closest(".scrolling, .places")) faults.push(`out of view: ${name(key)}`);
  }

  const holders = all("html, #prompt, #actions, #actions button, .name, .pot");
  for (const node of dialog ? [dialog, ...all("button:not(.card-key), output")] : holders) {
    const over = [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight];
    if (Math.max(...over) > 2) faults.push(`overflows: ${name(node)}`);
  }

  const unscrolled = keys.filter((key) => !key.closest(".scrolling, .places"));
  const parts = all("#prompt, #actions, #controls, .seat, #board, #best-hand, #pots, .hand");
  for (const group of [unscrolled, parts]) {
    group.forEach((one, place) => group.slice(place + 1).forEach((other) => {
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (Math.min(across, down) > 1.5) faults.push(`overlap: ${name(one)} and ${name(other)}`);
    }));
  }
  return faults;
}"""

_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def show_at(page, size):
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("document.fonts.ready.then(() => null)")
    page.evaluate(_TWO_FRAMES)  # the table is laid out again once its new room has been measured


def faults_of_fit(page):
    """Keys under 44 px or out of view, parts that overflow, and parts that overlap."""
    return page.evaluate(_FAULTS)


def faults_at_every_size(page):
    faults = []
    for size in reversed(SIZES):
        show_at(page, size)
        faults += [f"{size}: {fault}" for fault in faults_of_fit(page)]
    return faults
