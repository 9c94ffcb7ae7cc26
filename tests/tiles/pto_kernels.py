"""Kernels, each with the lines that FileCheck looks for in its PTO."""

import math

import asc
import asc.tile as tl

# SOFTMAX: !vec_16x64_f32 = !pto.tile_buf<loc=vec, dtype=f32, rows=16, cols=64, v_row=16, v_col=64, blayout=row_major, slayout=none_box, fractal=512, pad=0>
# SOFTMAX: !view_f32 = !pto.tensor_view<?x?xf32>
# SOFTMAX: !part_16x64_f32 = !pto.partition_tensor_view<16x64xf32>
# SOFTMAX: !vec_16x1_f32 = !pto.tile_buf<loc=vec, dtype=f32, rows=16, cols=1, v_row=16, v_col=1, blayout=col_major, slayout=none_box, fractal=512, pad=0>
# SOFTMAX: func.func @softmax(%x: !pto.ptr<f32>, %y: !pto.ptr<f32>) {
# SOFTMAX: %view = pto.make_tensor_view %x, shape = [%c16, %c64], strides = [%c64, %c1] : !view_f32
# SOFTMAX-NEXT: %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c16, %c64] : !view_f32 -> !part_16x64_f32
# SOFTMAX-NEXT: pto.tload ins(%part : !part_16x64_f32) outs([[X:%[a-z_.0-9]+]] : !vec_16x64_f32)
# SOFTMAX: pto.trowmax ins([[X]], %scratch : !vec_16x64_f32, !vec_16x64_f32) outs([[MAX:%[a-z_.0-9]+]] : !vec_16x1_f32)
# SOFTMAX: pto.trowexpandsub ins([[X]], [[MAX]] : !vec_16x64_f32, !vec_16x1_f32) outs([[LESS:%[a-z_.0-9]+]] :
# SOFTMAX: pto.texp ins([[LESS]] : !vec_16x64_f32) outs([[E:%[a-z_.0-9]+]] :
# SOFTMAX: pto.trowsum ins([[E]], {{.*}}) outs([[SUM:%[a-z_.0-9]+]] :
# SOFTMAX: pto.trowexpanddiv ins([[E]], [[SUM]] : {{.*}}) outs([[Y:%[a-z_.0-9]+]] :
# SOFTMAX: pto.tstore ins([[Y]] : !vec_16x64_f32) outs(%part.2 : !part_16x64_f32)
# SOFTMAX-NEXT: return


@asc.jit
def softmax(x, y):
    tile = tl.load(tl.tensor(x, (16, 64)), (0, 0), (16, 64))
    tl.store(tl.tensor(y, (16, 64)), (0, 0), tl.softmax(tile))


# MATMUL: !pto.tile_buf<loc=mat, dtype=f32, rows=16, cols=32, v_row=16, v_col=32, blayout=col_major, slayout=row_major, fractal=512, pad=0>
# MATMUL: !pto.tile_buf<loc=left, dtype=f32, rows=16, cols=32, v_row=16, v_col=32, blayout=row_major, slayout=row_major, fractal=512, pad=0>
# MATMUL: !pto.tile_buf<loc=right, dtype=f32, rows=32, cols=48, v_row=32, v_col=48, blayout=row_major, slayout=col_major, fractal=512, pad=0>
# MATMUL: !pto.tile_buf<loc=acc, dtype=f32, rows=16, cols=48, v_row=16, v_col=48, blayout=col_major, slayout=row_major, fractal=1024, pad=0>
# MATMUL: pto.tload ins({{.*}}) outs(%a : !mat_16x32_f32)
# MATMUL: pto.tload ins({{.*}}) outs(%b : !mat_32x48_f32)
# MATMUL: pto.tmov ins(%a : !mat_16x32_f32) outs(%left : !left_16x32_f32)
# MATMUL: pto.tmov ins(%b : !mat_32x48_f32) outs(%right : !right_32x48_f32)
# MATMUL: pto.tmatmul ins(%left, %right : !left_16x32_f32, !right_32x48_f32) outs(%c : !acc_16x48_f32)
# MATMUL: pto.tstore ins(%c : !acc_16x48_f32)


@asc.jit
def matmul(x, y):
    a = tl.load(tl.tensor(x, (16, 32)), (0, 0), (16, 32))
    b = tl.load(tl.tensor(x, (32, 48)), (0, 0), (32, 48))
    c = a @ b
    tl.store(tl.tensor(y, (16, 48)), (0, 0), c)


# ACCUMULATE: pto.texpands
# ACCUMULATE: pto.tmatmul ins({{.*}}) outs(%total :
# ACCUMULATE: scf.for %at = %c0 to {{.*}} step %c16 {
# ACCUMULATE: pto.tmatmul.acc ins(%total, {{.*}}) outs(%total :
# ACCUMULATE: pto.set_validshape %total, %size
# ACCUMULATE-NEXT: pto.tstore ins(%total : {{.*}} {atomicType = #pto<atomic_type atomic_add>}


@asc.jit
def accumulate(x, y, n: int):
    total = tl.zeros((16, 16))
    for at in range(0, n, 16):
        tile = tl.load(tl.tensor(x, (n, n)), (0, at), (16, 16))
        total = tl.matmul(tile, tile, total)
    tl.atomic_add(tl.tensor(y, (n, n)), (0, 0), total)


# RAGGED: rows=8, cols=112, v_row=8, v_col=100, {{.*}} pad=3>
# RAGGED: pto.get_block_idx
# RAGGED: scf.for %at = %c0 to %turns step %c1 {
# RAGGED: %ragged = pto.alloc_tile valid_row = %c8 valid_col = %c100
# RAGGED: scf.if
# RAGGED: pto.set_validshape %ragged, %size, %size.2
# RAGGED-NEXT: pto.tload
# RAGGED-NEXT: [[PADDED:%[a-z_.0-9]+]] = pto.treshape
# RAGGED-NEXT: pto.tfillpad ins(%ragged : {{.*}}) outs([[PADDED]] :
# RAGGED: pto.trowmax
# RAGGED: pto.treshape
# RAGGED: pto.tmuls
# RAGGED: pto.tcmp ins({{.*}} {cmpMode = #pto<cmp lt>} :
# RAGGED: pto.tsels
# RAGGED: pto.tcvt ins({{.*}} {rmode = #pto<round_mode FLOOR>} :
# RAGGED: pto.tstore


@asc.jit
def ragged(x, y, n: int):
    for row in range(asc.get_block_idx() * 8, n, asc.get_block_num() * 8):
        tile = tl.load(tl.tensor(x, (n, n)), (row, 0), (8, 100), -math.inf)
        small = tl.where(tile < tl.max(tile, 1, keepdims=True) * 0.5, tile, 0)
        tl.store(tl.tensor(y, (n, n)), (row, 0), tl.floor(small))
