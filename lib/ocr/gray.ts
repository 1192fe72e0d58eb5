/** A picture in shades of grey, row by row. */
export interface Gray {
  width: number;
  height: number;
  data: Uint8Array;
}

/** What is transparent is taken to lie on white paper. */
export function toGray({ width, height, data: rgba }: ImageData): Gray {
  const data = new Uint8Array(width * height);
  for (let pixel = 0, at = 0; pixel < data.length; pixel++, at += 4) {
    const shade = (77 * rgba[at]! + 150 * rgba[at + 1]! + 29 * rgba[at + 2]!) >> 8;
    const opacity = rgba[at + 3]!;
    data[pixel] = opacity === 255 ? shade : 255 - (255 - shade) * opacity / 255;
  }
  return { width, height, data };
}

/** A quarter turn clockwise. */
export function quarterTurned({ width, height, data: source }: Gray): Gray {
  const data = new Uint8Array(source.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) data[x * height + height - 1 - y] = source[y * width + x]!;
  }
  return { width: height, height: width, data };
}

/** After some clockwise quarter turns, from 0 to 3. */
export function turnedBy(image: Gray, turns: number): Gray {
  const sideways = turns % 2 === 1 ? quarterTurned(image) : image;
  return turns >= 2 ? { ...sideways, data: sideways.data.toReversed() } : sideways;
}
