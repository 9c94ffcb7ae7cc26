"""Finds the mean and the variance of a long row in one pass, a piece at a time."""

import numpy as np

import asc

PIECES, LANES = 4, 64


@asc.jit
def moments(out: asc.GlobalTensor, x: asc.GlobalTensor) -> None:
    piece, means, squares = (asc.LocalTensorAuto(asc.float32, LANES) for _ in range(3))
    asc.duplicate(means, 0, LANES)
    asc.duplicate(squares, 0, LANES)
    for i in range(PIECES):
        asc.data_copy(piece, x[i * LANES :], LANES)
        step = asc.adv.WelfordUpdateParam(1, LANES, LANES, n_rec=1 / (i + 1))
        asc.adv.welford_update(means, squares, means, squares, piece, step)

    mean, variance = asc.LocalTensorAuto(asc.float32, 8), asc.LocalTensorAuto(asc.float32, 8)
    seen = asc.adv.WelfordFinalizePara(
        rn_length=PIECES,
        ab_length=LANES,
        head_count=PIECES,
        head_count_length=LANES,
        tail_count=0,
        tail_count_length=0,
        ab_rec=1 / LANES,
        r_rec=1 / (PIECES * LANES),
    )
    asc.adv.welford_finalize(mean, variance, means, squares, seen)
    out.set_value(0, mean.get_value(0))
    out.set_value(1, variance.get_value(0))


x, out = np.random.default_rng(0).random(PIECES * LANES, np.float32), np.zeros(2, np.float32)
moments[1](out, x)
np.testing.assert_allclose(out, [x.mean(), x.var()], rtol=1e-5)
