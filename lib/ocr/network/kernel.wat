;; The arithmetic of the networks. `deno task generate` makes kernel.wasm.
;; Numbers between layers have 16 bits. In a signal 2^15 stands for 1; in a weight or a sum, 2^9.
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
    (f32x4.mul (local.get $values) (f32x4.splat (f32.const 32760)))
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

  ;; Lists the signals of a row that are further from 0 than $least, each with the place of its
  ;; weights in a block. A list ends with a place of -1. Most of the largest layer's signals are
  ;; next to nothing, and leaving them out is what makes this quick.
  (func (export "list") (param $row i32) (param $signals i32) (param $least i32) (param $to i32)
    (local $place i32) (local $signal i32)
    (loop $next
      (local.set $signal (i32.load16_s (local.get $row)))
      (i32.store (local.get $to) (local.tee $place (i32.add (local.get $place) (i32.const 128))))
      (i32.store offset=4 (local.get $to) (local.get $signal))
      (i32.gt_u (i32.add (local.get $signal) (local.get $least)) (i32.shl (local.get $least) (i32.const 1)))
      (local.set $to (i32.add (i32.shl (i32.const 3)) (local.get $to)))
      (local.set $row (i32.add (local.get $row) (i32.const 2)))
      (br_if $next (local.tee $signals (i32.sub (local.get $signals) (i32.const 1)))))
    (i32.store (local.get $to) (i32.const -1)))

  ;; The 64 sums of one block for one list. A block has 64 biases, then 64 weights for each signal.
  (func $sumBlock (param $block i32) (param $list i32) (param $to i32)
    (local $at i32) (local $signal v128)
    (local $a v128) (local $b v128) (local $c v128) (local $d v128)
    (local $e v128) (local $f v128) (local $g v128) (local $h v128)
    (local.set $a (v128.load (local.get $block)))
    (local.set $b (v128.load offset=16 (local.get $block)))
    (local.set $c (v128.load offset=32 (local.get $block)))
    (local.set $d (v128.load offset=48 (local.get $block)))
    (local.set $e (v128.load offset=64 (local.get $block)))
    (local.set $f (v128.load offset=80 (local.get $block)))
    (local.set $g (v128.load offset=96 (local.get $block)))
    (local.set $h (v128.load offset=112 (local.get $block)))
    (block $done
      (loop $next
        (br_if $done (i32.lt_s (local.tee $at (i32.load (local.get $list))) (i32.const 0)))
        (local.set $at (i32.add (local.get $at) (local.get $block)))
        (local.set $signal (v128.load16_splat offset=4 (local.get $list)))
        (local.set $h (i16x8.add_sat_s (local.get $h)
          (i16x8.relaxed_q15mulr_s (v128.load offset=112 (local.get $at)) (local.get $signal))))
        (local.set $g (i16x8.add_sat_s (local.get $g)
          (i16x8.relaxed_q15mulr_s (v128.load offset=96 (local.get $at)) (local.get $signal))))
        (local.set $f (i16x8.add_sat_s (local.get $f)
          (i16x8.relaxed_q15mulr_s (v128.load offset=80 (local.get $at)) (local.get $signal))))
        (local.set $e (i16x8.add_sat_s (local.get $e)
          (i16x8.relaxed_q15mulr_s (v128.load offset=64 (local.get $at)) (local.get $signal))))
        (local.set $d (i16x8.add_sat_s (local.get $d)
          (i16x8.relaxed_q15mulr_s (v128.load offset=48 (local.get $at)) (local.get $signal))))
        (local.set $c (i16x8.add_sat_s (local.get $c)
          (i16x8.relaxed_q15mulr_s (v128.load offset=32 (local.get $at)) (local.get $signal))))
        (local.set $b (i16x8.add_sat_s (local.get $b)
          (i16x8.relaxed_q15mulr_s (v128.load offset=16 (local.get $at)) (local.get $signal))))
        (local.set $a (i16x8.add_sat_s (local.get $a)
          (i16x8.relaxed_q15mulr_s (v128.load (local.get $at)) (local.get $signal))))
        (local.set $list (i32.add (local.get $list) (i32.const 8)))
        (br $next)))
    (v128.store (local.get $to) (local.get $a))
    (v128.store offset=16 (local.get $to) (local.get $b))
    (v128.store offset=32 (local.get $to) (local.get $c))
    (v128.store offset=48 (local.get $to) (local.get $d))
    (v128.store offset=64 (local.get $to) (local.get $e))
    (v128.store offset=80 (local.get $to) (local.get $f))
    (v128.store offset=96 (local.get $to) (local.get $g))
    (v128.store offset=112 (local.get $to) (local.get $h)))

  ;; One block's sums for $count lists, so that it serves them all while it is in the processor's
  ;; cache.
  (func (export "sum")
    (param $block i32) (param $lists i32) (param $listBytes i32) (param $count i32)
    (param $to i32) (param $toBytes i32)
    (loop $next
      (call $sumBlock (local.get $block) (local.get $lists) (local.get $to))
      (local.set $lists (i32.add (local.get $lists) (local.get $listBytes)))
      (local.set $to (i32.add (local.get $to) (local.get $toBytes)))
      (br_if $next (local.tee $count (i32.sub (local.get $count) (i32.const 1))))))

  (func $loadSums (param $at i32) (result v128)
    (f32x4.convert_i32x4_s (v128.load16x4_s (local.get $at)))
    (f32x4.mul (f32x4.splat (f32.const 0x1p-9))))

  ;; One step of an LSTM's cells. For each four cells, $gates has four each of the new value and
  ;; the input, forget and output gates.
  (func (export "step") (param $gates i32) (param $states i32) (param $cells i32) (param $to i32)
    (local $state v128)
    (loop $fourCells
      (local.set $state (f32x4.add
        (f32x4.mul
          (call $tanh (call $loadSums (local.get $gates)))
          (call $sigmoid (call $loadSums (i32.add (local.get $gates) (i32.const 8)))))
        (f32x4.mul
          (v128.load (local.get $states))
          (call $sigmoid (call $loadSums (i32.add (local.get $gates) (i32.const 16)))))))
      (v128.store (local.get $states) (local.get $state))
      (call $storeSignals (local.get $to) (f32x4.mul
        (call $tanh (local.get $state))
        (call $sigmoid (call $loadSums (i32.add (local.get $gates) (i32.const 24))))))
      (local.set $gates (i32.add (local.get $gates) (i32.const 32)))
      (local.set $states (i32.add (local.get $states) (i32.const 16)))
      (local.set $to (i32.add (local.get $to) (i32.const 8)))
      (br_if $fourCells (local.tee $cells (i32.sub (local.get $cells) (i32.const 4)))))))
