/** Made-up photos: soft patches of colour with some grain, different for each seed. */
import { seeded } from "./random.ts";

const PATCHES = 12;

export function scene(seed: number, width: number, height: number): ImageData {
  const random = seeded(seed * 7919 + 13);
  const light = new Float32Array(width * height * 3).fill(128);
  for (let patch = 0; patch < PATCHES; patch++) {
    const across = bump(width, random(), 0.05 + random() / 4);
    const down = bump(height, random(), 0.05 + random() / 4);
    const shade = random() * 200 - 100;
    const [red, green, blue] = [0, 1, 2].map(() => shade + random() * 80 - 40) as [
      number,
      number,
      number,
    ];
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at += 3) {
        const strength = across[x]! * down[y]!;
        light[at]! += red * strength;
        light[at + 1]! += green * strength;
        light[at + 2]! += blue * strength;
      }
    }
  }
  const pixels = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const grain = random() * 12 - 6;
    for (let channel = 0; channel < 3; channel++) {
      pixels[pixel * 4 + channel] = light[pixel * 3 + channel]! + grain;
    }
  }
  return new ImageData(pixels, width, height);
}

/** A bell curve along one side. Its centre and spread are fractions of that side. */
function bump(length: number, centre: number, spread: number): Float32Array {
  return Float32Array.from(
    { length },
    (_, at) => Math.exp(-((((at + 0.5) / length - centre) / spread) ** 2)),
  );
}

export async function jpegOf(picture: ImageData, quality = 0.9): Promise<Uint8Array> {
  const { encodePicture } = await import("../../lib/image/pixels.ts");
  return await encodePicture(picture, "image/jpeg", quality * 100);
}
