/** A rectangle, with y running down. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** After some clockwise quarter turns around the origin. They may be negative. */
export function turnBox(box: Box, turns: number): Box {
  if (turns % 4 === 0) return box;
  const turned = { left: -box.bottom, top: box.left, right: -box.top, bottom: box.right };
  return turnBox(turned, (turns + 3) % 4);
}

export function moveBox({ left, top, right, bottom }: Box, x: number, y: number): Box {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

export function hasMiddleIn(box: Box, area: Box): boolean {
  const x = (box.left + box.right) / 2;
  const y = (box.top + box.bottom) / 2;
  return x > area.left && x < area.right && y > area.top && y < area.bottom;
}

/** A box in shares of its page's width and height. */
export function toShares(
  { left, top, right, bottom }: Box,
  page: { width: number; height: number },
): { left: number; top: number; width: number; height: number } {
  return {
    left: left / page.width,
    top: top / page.height,
    width: (right - left) / page.width,
    height: (bottom - top) / page.height,
  };
}
