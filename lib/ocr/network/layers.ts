/** A network's layers, with their weights laid out as `kernel.wat` wants them. */
import { type Kernel, UNIT } from "./kernel.ts";
import type { Matrix } from "./trained_data.ts";

/** The kernel works out this many outputs at a time. */
const BLOCK = 64;
/** A signal no further from 0 is left out. Tesseract itself rounds away those under 128. */
const LEAST_SIGNAL = 300;
/** Sequences that take their steps together, so that each weight is fetched once for them all. */
const BATCH = 32;

/** Where an output's weights are. */
interface Row {
  matrix: Matrix;
  row: number;
}

/** Every output as a weighted sum of every input. */
export class Dense {
  readonly outputs: number;
  #weights: number;
  #blockBytes: number;
  #lists: number;
  #listBytes: number;

  constructor(private kernel: Kernel, readonly inputs: number, rows: Row[]) {
    this.outputs = Math.ceil(rows.length / BLOCK) * BLOCK;
    this.#blockBytes = 2 * BLOCK * (inputs + 1);
    this.#weights = kernel.allocate(this.#blockBytes * this.outputs / BLOCK);
    this.#listBytes = 8 * (inputs + 1);
    this.#lists = kernel.allocate(BATCH * this.#listBytes);
    const { signals } = kernel;
    for (const [output, { matrix: { weights, columns, scales }, row }] of rows.entries()) {
      const first = (this.#weights + Math.floor(output / BLOCK) * this.#blockBytes) / 2 +
        output % BLOCK;
      const scale = scales[row]! * UNIT;
      for (let column = 0; column < columns; column++) {
        // The bias is the last column, and goes first.
        const place = first + (column + 1) % columns * BLOCK;
        signals[place] = Math.round(weights[row * columns + column]! * scale);
      }
    }
  }

  static of(kernel: Kernel, matrix: Matrix): Dense {
    const rows = Array.from({ length: matrix.rows }, (_, row) => ({ matrix, row }));
    return new Dense(kernel, matrix.columns - 1, rows);
  }

  /** From `count` rows of signals to as many of sums. */
  apply(rows: number, count: number, to: number): void {
    const { kernel: { run }, inputs, outputs } = this;
    for (let first = 0; first < count; first += BATCH) {
      const batch = Math.min(BATCH, count - first);
      for (let lane = 0; lane < batch; lane++) {
        const row = rows + (first + lane) * inputs * 2;
        run.list(row, inputs, LEAST_SIGNAL, this.#lists + lane * this.#listBytes);
      }
      for (let output = 0; output < outputs; output += BLOCK) {
        const block = this.#weights + output / BLOCK * this.#blockBytes;
        const sums = to + (first * outputs + output) * 2;
        run.sum(block, this.#lists, this.#listBytes, batch, sums, outputs * 2);
      }
    }
  }
}

/** A run of steps, by the number of its first among all steps. */
export interface Sequence {
  start: number;
  length: number;
}

/** `summary` runs forwards, and gives only each sequence's last output. */
export type Direction = "forwards" | "backwards" | "summary";

export class Lstm {
  readonly cells: number;
  #gates: Dense;

  constructor(private kernel: Kernel, gates: Matrix[], private direction: Direction) {
    this.cells = gates[0]!.rows;
    const rows = Array.from({ length: 4 * this.cells }, (_, index) => ({
      matrix: gates[(index >> 2) % 4]!,
      row: (index >> 4) * 4 + index % 4,
    }));
    this.#gates = new Dense(kernel, gates[0]!.columns - 1, rows);
  }

  /** From the address of all steps' inputs to that of their outputs. The longest is first. */
  apply(inputs: number, sequences: Sequence[]): number {
    const steps = this.direction === "summary"
      ? sequences.length
      : sequences.reduce((sum, { length }) => sum + length, 0);
    const outputs = this.kernel.allocate(steps * this.cells * 2);
    for (let first = 0; first < sequences.length; first += BATCH) {
      const batch = sequences.slice(first, first + BATCH);
      this.kernel.temporarily(() => this.#applyToBatch(inputs, batch, outputs));
    }
    return outputs;
  }

  #applyToBatch(inputs: number, batch: Sequence[], outputs: number): void {
    const { kernel, cells, direction } = this;
    // A row holds a step's input, then the output of the step before.
    const rowBytes = this.#gates.inputs * 2;
    const width = this.#gates.inputs - cells;
    const rows = kernel.allocate(BATCH * rowBytes);
    const gates = kernel.allocate(BATCH * cells * 8);
    const states = kernel.allocate(BATCH * cells * 4);
    const stepOf = ({ start, length }: Sequence, time: number): number =>
      start + (direction === "backwards" ? length - 1 - time : time);

    let active = batch.length;
    for (let time = 0; time < batch[0]!.length; time++) {
      while (batch[active - 1]!.length <= time) active--;
      for (let lane = 0; lane < active; lane++) {
        const input = inputs + stepOf(batch[lane]!, time) * width * 2;
        kernel.copySignals(input, rows + lane * rowBytes, width);
      }
      this.#gates.apply(rows, active, gates);
      for (let lane = 0; lane < active; lane++) {
        const sequence = batch[lane]!;
        const output = rows + lane * rowBytes + width * 2;
        kernel.run.step(gates + lane * cells * 8, states + lane * cells * 4, cells, output);
        if (direction !== "summary") {
          kernel.copySignals(output, outputs + stepOf(sequence, time) * cells * 2, cells);
        } else if (time === sequence.length - 1) {
          kernel.copySignals(output, outputs + sequence.start / sequence.length * cells * 2, cells);
        }
      }
    }
  }
}

/** The address of 16 filters of 3x3 pixels, as floats. */
export function storeFilters(kernel: Kernel, { rows, columns, weights, scales }: Matrix): number {
  const address = kernel.allocate(rows * columns * 4);
  for (const [index, weight] of weights.entries()) {
    const filter = Math.floor(index / columns);
    const place = ((filter >> 2) * columns + index % columns) * 4 + filter % 4;
    kernel.floats[address / 4 + place] = weight * scales[filter]!;
  }
  return address;
}
