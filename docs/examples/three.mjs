// Judges three.js's own Ray, after `npm install three`.
import { createInterface } from "node:readline";
import { Plane, Ray, Sphere, Vector3 } from "three";

// Ray works t out, but returns only the point there. This one keeps the t.
class TimedRay extends Ray {
  at(t, target) {
    this.t = t;
    return super.at(t, target);
  }
}

const vector = (numbers, first) => new Vector3().fromArray(numbers, first);
const intersect = {
  sphere: (ray, s) => ray.intersectSphere(new Sphere(vector(s, 0), s[3]), new Vector3()),
  "plane-eq": (ray, s) => ray.intersectPlane(new Plane(vector(s, 0), s[3]), new Vector3()),
};

for await (const line of createInterface({ input: process.stdin })) {
  if (line === "" || line.startsWith("shape,")) continue;
  const [shape, , ...cells] = line.split(",");
  const numbers = cells.map(Number);
  const ray = new TimedRay(vector(numbers, 0), vector(numbers, 3));
  console.log(intersect[shape](ray, numbers.slice(6)) ? ray.t : "miss");
}
