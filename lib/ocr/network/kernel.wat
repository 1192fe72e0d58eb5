;; The arithmetic of the networks, four lanes at a time. `deno task generate` makes kernel.wasm.
;; A signal between layers is a 16-bit integer, in which 1024 stands for 1.
(module
  (memory (export "memory") 1)

  ;; A Padé approximation, within 0.0001.
  (func $tanh (param $x v128) (result v128)
    (local $square v128)
    (local.set $x
      (f32x4.pmax (v128.const f32x4 -4.97 -4.97 -4.97 -4.97)
        (f32x4.pmin (v128.const f32x4 4.97 4.97 4.97 4.97) (local.get $x))))
    (local.set $square (f32x4.mul (local.get $x) (local.get $x)))
    (f32x4.add (local.get $square) (f32x4.splat (f32.const 378)))
    (f32x4.add (f32x4.mul (local.get $square)) (f32x4.splat (f32.const 17325)))
    (f32x4.add (f32x4.mul (local.get $square)) (f32x4.splat (f32.const 135135)))
    (f32x4.mul (local.get $x))
    (f32x4.splat (f32.const 28))
    (f32x4.add (f32x4.mul (local.get $square)) (f32x4.splat (f32.const 3150)))
    (f32x4.add (f32x4.mul (local.get $square)) (f32x4.splat (f32.const 62370)))
    (f32x4.add (f32x4.mul (local.get $square)) (f32x4.splat (f32.const 135135)))
    (f32x4.div))

  (func $sigmoid (param $x v128) (result v128)
    (call $tanh (f32x4.mul (local.get $x) (f32x4.splat (f32.const 0.5))))
    (f32x4.mul (f32x4.splat (f32.const 0.5)))
    (f32x4.add (f32x4.splat (f32.const 0.5))))

  ;; Adding 1.5 * 2^23 to a float leaves it, rounded, in the low bits.
  (func $storeSignals (param $to i32) (param $values v128)
    (local.get $to)
    (f32x4.mul (local.get $values) (f32x4.splat (f32.const 1024)))
    (f32x4.add (f32x4.splat (f32.const 12582912)))
    (i8x16.swizzle (v128.const i8x16 0 1 4 5 8 9 12 13 0 0 0 0 0 0 0 0))
    (v128.store64_lane 0))

  ;; Four filters' response to the 3x3 pixels that start at $at. Pixels are floats, by column.
  ;; $filters has four weights for each of the nine pixels, then four biases.
  (func $convolve (param $at i32) (param $column i32) (param $filters i32) (result v128)
    (v128.load offset=144 (local.get $filters))
    (f32x4.add (call $filterColumn (local.get $at) (local.get $filters)))
    (f32x4.add (call $filterColumn
      (local.tee $at (i32.add (local.get $at) (local.get $column)))
      (i32.add (local.get $filters) (i32.const 48))))
    (f32x4.add (call $filterColumn
      (i32.add (local.get $at) (local.get $column))
      (i32.add (local.get $filters) (i32.const 96)))))

  (func $filterColumn (param $at i32) (param $filters i32) (result v128)
    (f32x4.mul (v128.load32_splat (local.get $at)) (v128.load (local.get $filters)))
    (f32x4.add (f32x4.mul
      (v128.load32_splat offset=4 (local.get $at)) (v128.load offset=16 (local.get $filters))))
    (f32x4.add (f32x4.mul
      (v128.load32_splat offset=8 (local.get $at)) (v128.load offset=32 (local.get $filters)))))

  ;; For each 3x3 cell down one strip of a line, the strongest response of each of 16 filters.
  ;; $column is the bytes in a column of pixels, which has a margin of one pixel at each end.
  (func (export "features")
    (param $pixels i32) (param $column i32) (param $cells i32) (param $filters i32) (param $to i32)
    (local $group i32) (local $place i32) (local $strongest v128)
    (loop $cell
      (local.set $group (i32.const 0))
      (loop $groups
        (local.set $strongest (f32x4.splat (f32.const -inf)))
        (local.set $place (i32.const 0))
        (loop $places
          (local.get $strongest)
          (call $convolve
            (i32.add (local.get $pixels) (i32.add
              (i32.mul (i32.div_u (local.get $place) (i32.const 3)) (local.get $column))
              (i32.mul (i32.rem_u (local.get $place) (i32.const 3)) (i32.const 4))))
            (local.get $column)
            (i32.add (local.get $filters) (local.get $group)))
          (local.set $strongest (f32x4.pmax))
          (local.set $place (i32.add (local.get $place) (i32.const 1)))
          (br_if $places (i32.lt_u (local.get $place) (i32.const 9))))
        (call $storeSignals (local.get $to) (call $tanh (local.get $strongest)))
        (local.set $to (i32.add (local.get $to) (i32.const 8)))
        (local.set $group (i32.add (local.get $group) (i32.const 160)))
        (br_if $groups (i32.lt_u (local.get $group) (i32.const 640))))
      (local.set $pixels (i32.add (local.get $pixels) (i32.const 12)))
      (br_if $cell (local.tee $cells (i32.sub (local.get $cells) (i32.const 1))))))

  ;; Sixteen sums become floats. $block starts with their scales, then their biases.
  (func $storeSums
    (param $to i32) (param $block i32) (param $a v128) (param $b v128) (param $c v128) (param $d v128)
    (v128.store (local.get $to) (call $scaled (local.get $a) (local.get $block)))
    (v128.store offset=16 (local.get $to)
      (call $scaled (local.get $b) (i32.add (local.get $block) (i32.const 16))))
    (v128.store offset=32 (local.get $to)
      (call $scaled (local.get $c) (i32.add (local.get $block) (i32.const 32))))
    (v128.store offset=48 (local.get $to)
      (call $scaled (local.get $d) (i32.add (local.get $block) (i32.const 48)))))

  (func $scaled (param $sums v128) (param $scales i32) (result v128)
    (f32x4.mul (f32x4.convert_i32x4_s (local.get $sums)) (v128.load (local.get $scales)))
    (f32x4.add (v128.load offset=64 (local.get $scales))))

  ;; One block's 16 outputs for two rows of signals, $rowBytes long, that follow each other.
  ;; After the scales and biases, a block has 16 pairs of weights for each pair of signals.
  (func $multiplyBlock
    (param $block i32) (param $row i32) (param $rowBytes i32) (param $to i32) (param $toBytes i32)
    (local $at i32) (local $end i32) (local $first v128) (local $second v128) (local $weights v128)
    (local $a1 v128) (local $b1 v128) (local $c1 v128) (local $d1 v128)
    (local $a2 v128) (local $b2 v128) (local $c2 v128) (local $d2 v128)
    (local.set $at (i32.add (local.get $block) (i32.const 128)))
    (local.set $end (i32.add (local.get $row) (local.get $rowBytes)))
    (loop $pairs
      (local.set $first (v128.load32_splat (local.get $row)))
      (local.set $second (v128.load32_splat (i32.add (local.get $row) (local.get $rowBytes))))
      (local.set $weights (v128.load offset=48 (local.get $at)))
      (local.set $d1 (i32x4.add (local.get $d1) (i32x4.dot_i16x8_s (local.get $weights) (local.get $first))))
      (local.set $d2 (i32x4.add (local.get $d2) (i32x4.dot_i16x8_s (local.get $weights) (local.get $second))))
      (local.set $weights (v128.load offset=32 (local.get $at)))
      (local.set $c1 (i32x4.add (local.get $c1) (i32x4.dot_i16x8_s (local.get $weights) (local.get $first))))
      (local.set $c2 (i32x4.add (local.get $c2) (i32x4.dot_i16x8_s (local.get $weights) (local.get $second))))
      (local.set $weights (v128.load offset=16 (local.get $at)))
      (local.set $b1 (i32x4.add (local.get $b1) (i32x4.dot_i16x8_s (local.get $weights) (local.get $first))))
      (local.set $b2 (i32x4.add (local.get $b2) (i32x4.dot_i16x8_s (local.get $weights) (local.get $second))))
      (local.set $weights (v128.load (local.get $at)))
      (local.set $a1 (i32x4.add (local.get $a1) (i32x4.dot_i16x8_s (local.get $weights) (local.get $first))))
      (local.set $a2 (i32x4.add (local.get $a2) (i32x4.dot_i16x8_s (local.get $weights) (local.get $second))))
      (local.set $at (i32.add (local.get $at) (i32.const 64)))
      (local.set $row (i32.add (local.get $row) (i32.const 4)))
      (br_if $pairs (i32.lt_u (local.get $row) (local.get $end))))
    (call $storeSums (local.get $to) (local.get $block)
      (local.get $a1) (local.get $b1) (local.get $c1) (local.get $d1))
    (call $storeSums (i32.add (local.get $to) (local.get $toBytes)) (local.get $block)
      (local.get $a2) (local.get $b2) (local.get $c2) (local.get $d2)))

  ;; A matrix times $count rows of signals, rounded up to an even number. Each block serves every
  ;; row while it is in the processor's cache.
  (func (export "multiply")
    (param $block i32) (param $inputs i32) (param $outputs i32)
    (param $rows i32) (param $count i32) (param $to i32)
    (local $rowBytes i32) (local $toBytes i32) (local $index i32)
    (local.set $rowBytes (i32.mul (local.get $inputs) (i32.const 2)))
    (local.set $toBytes (i32.mul (local.get $outputs) (i32.const 4)))
    (loop $blocks
      (local.set $index (i32.const 0))
      (loop $twoRows
        (call $multiplyBlock
          (local.get $block)
          (i32.add (local.get $rows) (i32.mul (local.get $index) (local.get $rowBytes)))
          (local.get $rowBytes)
          (i32.add (local.get $to) (i32.mul (local.get $index) (local.get $toBytes)))
          (local.get $toBytes))
        (local.set $index (i32.add (local.get $index) (i32.const 2)))
        (br_if $twoRows (i32.lt_u (local.get $index) (local.get $count))))
      (local.set $block (i32.add (local.get $block)
        (i32.add (i32.const 128) (i32.mul (local.get $inputs) (i32.const 32)))))
      (local.set $to (i32.add (local.get $to) (i32.const 64)))
      (br_if $blocks (local.tee $outputs (i32.sub (local.get $outputs) (i32.const 16))))))

  ;; One step of an LSTM's cells. For each four cells, $gates has four each of the new value and
  ;; the input, forget and output gates.
  (func (export "step") (param $gates i32) (param $states i32) (param $cells i32) (param $to i32)
    (local $state v128)
    (loop $fourCells
      (local.set $state (f32x4.add
        (f32x4.mul
          (call $tanh (v128.load (local.get $gates)))
          (call $sigmoid (v128.load offset=16 (local.get $gates))))
        (f32x4.mul
          (v128.load (local.get $states))
          (call $sigmoid (v128.load offset=32 (local.get $gates))))))
      (v128.store (local.get $states) (local.get $state))
      (call $storeSignals (local.get $to) (f32x4.mul
        (call $tanh (local.get $state))
        (call $sigmoid (v128.load offset=48 (local.get $gates)))))
      (local.set $gates (i32.add (local.get $gates) (i32.const 64)))
      (local.set $states (i32.add (local.get $states) (i32.const 16)))
      (local.set $to (i32.add (local.get $to) (i32.const 8)))
      (br_if $fourCells (local.tee $cells (i32.sub (local.get $cells) (i32.const 4)))))))
