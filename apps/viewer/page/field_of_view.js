// What walls leave in view of a place. Rays go out at even angles, and each wall shortens those
// that lie between its ends, as in a depth buffer.

/** @import { Thing } from "./messages.js" */

const rays = 8192;
const step = (2 * Math.PI) / rays;

/**
 * Two fans, of what lies before a thing and what lies behind it. Each has x and y in turn.
 * @param {Thing} thing
 * @param {number[]} walls Four numbers to a line.
 */
export function fieldOfView({ x, y, angle }, walls) {
  // Half a step keeps the rays off the corners of a grid.
  const first = ((angle - 90) * Math.PI) / 180 + step / 2;
  const east = Float64Array.from({ length: rays }, (_, ray) => Math.cos(first + ray * step));
  const north = Float64Array.from({ length: rays }, (_, ray) => Math.sin(first + ray * step));
  const depths = new Float64Array(rays).fill(1e5);
  for (let i = 0; i < walls.length; i += 4) {
    const [x1, y1, x2, y2] = [walls[i] - x, walls[i + 1] - y, walls[i + 2] - x, walls[i + 3] - y];
    const area = x1 * y2 - y1 * x2;
    if (area === 0) continue;
    const start = ((area > 0 ? Math.atan2(y1, x1) : Math.atan2(y2, x2)) - first) / step;
    const end = start + Math.atan2(Math.abs(area), x1 * x2 + y1 * y2) / step;
    for (let turn = Math.ceil(start); turn <= end; turn++) {
      const ray = turn & (rays - 1);
      const depth = area / (east[ray] * (y2 - y1) - north[ray] * (x2 - x1));
      if (depth > 0 && depth < depths[ray]) depths[ray] = depth;
    }
  }
  return [0, rays / 2].map((start) => {
    const fan = [x, y];
    for (let turn = start; turn <= start + rays / 2; turn++) {
      const ray = turn % rays;
      const [toX, toY] = [x + east[ray] * depths[ray], y + north[ray] * depths[ray]];
      // Most rays end on the wall of the two before them.
      const [x1, y1, x2, y2] = fan.slice(-4);
      if (Math.abs((x2 - x1) * (toY - y1) - (y2 - y1) * (toX - x1)) < 1e-6) fan.length -= 2;
      fan.push(toX, toY);
    }
    return fan;
  });
}
