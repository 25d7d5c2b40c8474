// rayulp run --program 'node sphere.mjs' --precision f64 --rays 1e4
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  if (line === "" || line.startsWith("shape,")) continue; // console.log needs no flush
  const [ox, oy, oz, dx, dy, dz, cx, cy, cz, r, tMin, tMax] = line.split(",").slice(2).map(Number);
  const [x, y, z] = [ox - cx, oy - cy, oz - cz];
  const a = dx * dx + dy * dy + dz * dz;
  const h = x * dx + y * dy + z * dz;
  const s = Math.sqrt(h * h - a * (x * x + y * y + z * z - r * r));
  console.log([(-h - s) / a, (-h + s) / a].find((t) => tMin < t && t < tMax) ?? "miss");
}
