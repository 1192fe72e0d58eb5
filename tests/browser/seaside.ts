import { encodePicture } from "../../lib/image/pixels.ts";

/** A sun over a sea and a beach. */
export function seaside(quality = 85) {
  const image = new ImageData(400, 300);
  for (let at = 0; at < 400 * 300; at++) {
    const [x, y] = [at % 400, Math.floor(at / 400)];
    const sky = Math.hypot(x - 260, y - 90) < 40
      ? [255, 220, 110]
      : [110 + y / 2, 180 + y / 4, 245];
    const ground = y < 235 + x / 12 ? [30, 110, 170] : [235, 210, 160];
    image.data.set([...y < 170 ? sky : ground, 255], at * 4);
  }
  return encodePicture(image, "image/jpeg", quality);
}
