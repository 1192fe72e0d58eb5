/** Reads one of Tesseract's `.traineddata` files: a network's weights, alphabet and words. */
import { Buffer } from "node:buffer";

/** Weights in eight bits, by row. A row ends with its bias, and has a scale of its own. */
export interface Matrix {
  rows: number;
  columns: number;
  weights: Int8Array;
  scales: number[];
}

export interface TrainedData {
  /** The height in pixels of the lines that the network takes. */
  height: number;
  filters: Matrix;
  /** Four gates each: down a strip of the line, then rightwards, leftwards and rightwards. */
  lstms: Matrix[][];
  output: Matrix;
  /** What each output stands for. The last, which is empty, is for between letters. */
  alphabet: string[];
  /** The edges of a graph of words, each in two halves, and the letters that they number. */
  words: { edges: Uint32Array; letters: string[] };
}

const PART = { network: 17, words: 19, letters: 21 };
const HAS_LEARNING_RATES = 64;

export function readTrainedData(file: Buffer): TrainedData {
  const part = (index: number): Reader =>
    new Reader(file, Number(file.readBigInt64LE(4 + 8 * index)));
  const { height, layers } = readNetwork(part(PART.network));
  const letters = readLetters(part(PART.letters));
  return {
    height,
    filters: layers[0]![0]!,
    lstms: layers.slice(1, -1),
    output: layers.at(-1)![0]!,
    // The second and third letters are markers that no output stands for.
    alphabet: [" ", ...letters.slice(3), ""],
    words: { edges: readEdges(part(PART.words)), letters },
  };
}

class Reader {
  constructor(readonly file: Buffer, public position: number) {}

  bytes(length: number): Buffer {
    this.position += length;
    return this.file.subarray(this.position - length, this.position);
  }

  integer(): number {
    return this.bytes(4).readInt32LE();
  }

  string(): string {
    return this.bytes(this.integer()).toString();
  }

  line(): string {
    return this.bytes(this.file.indexOf("\n", this.position) + 1 - this.position).toString();
  }
}

/** The matrices of each layer that has any, in order. */
function readNetwork(reader: Reader): { height: number; layers: Matrix[][] } {
  const layers: Matrix[][] = [];
  let height = 0;
  function readLayer(): void {
    reader.bytes(1);
    const type = reader.string();
    // Two switches for training, the flags, and the numbers of inputs, outputs and weights.
    const flags = reader.bytes(18).readInt32LE(2);
    reader.string();
    if (type === "Input") {
      height = reader.bytes(20).readInt32LE(4);
    } else if (type === "Convolve" || type === "Maxpool") {
      reader.bytes(8);
    } else if (type === "Tanh" || type === "Softmax") {
      layers.push([readMatrix(reader)]);
    } else if (type.endsWith("LSTM")) {
      reader.integer();
      layers.push(Array.from({ length: 4 }, () => readMatrix(reader)));
    } else {
      for (let left = reader.integer(); left > 0; left--) readLayer();
      if (flags & HAS_LEARNING_RATES) reader.bytes(4 * reader.integer());
    }
  }
  readLayer();
  return { height, layers };
}

function readMatrix(reader: Reader): Matrix {
  reader.bytes(1);
  const rows = reader.integer();
  const columns = reader.integer();
  reader.bytes(1);
  const weights = new Int8Array(reader.bytes(rows * columns));
  const scales = Array.from({ length: reader.integer() }, () => reader.bytes(8).readDoubleLE());
  return { rows, columns, weights, scales };
}

function readLetters(reader: Reader): string[] {
  return Array.from({ length: Number(reader.line()) }, () => reader.line().split(" ")[0]!);
}

function readEdges(reader: Reader): Uint32Array {
  reader.bytes(6);
  return new Uint32Array(new Uint8Array(reader.bytes(8 * reader.integer())).buffer);
}
