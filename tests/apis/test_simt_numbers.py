"""The SIMT layer's functions of numbers, against PyTorch and Python. A thread takes one input."""

import math
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal

import numpy as np
import pytest

import asc
from asc import simt

torch = pytest.importorskip("torch")
special = torch.special

FLOATS = [-1e30, -70000.0, -7.3, -2.5, -1.0, -0.4, 0.0, 1e-7, 0.3, 0.5, 0.999, 1.0, 1.5, 2.5, 3.7]
FLOATS += [2049.0, 2051.0, 3e9]
INTEGERS = [-(2**31), -(2**24) - 3, -7, 0, 1, 2049, 0x12345678, 2**31 - 1] * 2 + [6, 9]
X = torch.tensor(FLOATS).double()
Y = X.roll(5)


def turns(function):
    """Exact at the multiples of a half."""

    def of_pi_times(x):
        result = function(x.remainder(2) * math.pi)
        return torch.where((2 * x).frac() == 0, result.round() + 0, result)

    return of_pi_times


SAME = "trunc floor ceil sqrt rsqrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan"
SAME += " sinh cosh tanh asinh acosh atanh erf erfc erfinv lgamma"
UNARY = {f"{name}f": getattr(torch, name) for name in SAME.split()} | {
    "rintf": torch.round,
    "nearbyintf": torch.round,
    "roundf": lambda x: (x + x.sign() / 2).trunc(),
    "fabsf": abs,
    "cbrtf": lambda x: x.sign() * abs(x) ** (1 / 3),
    "rcbrtf": lambda x: 1 / (x.sign() * abs(x) ** (1 / 3)),
    "exp10f": lambda x: 10**x,
    "logbf": lambda x: abs(x).log2().floor(),
    "sinpif": turns(torch.sin),
    "cospif": turns(torch.cos),
    "erfcinvf": lambda x: special.ndtri(x / 2) / -math.sqrt(2),
    "erfcxf": special.erfcx,
    "normcdff": lambda x: special.log_ndtr(x).exp(),
    "normcdfinvf": special.ndtri,
    "cyl_bessel_i0f": special.i0,
    "cyl_bessel_i1f": special.i1,
    "saturatef": lambda x: x.clamp(0, 1),
    "signbit": torch.signbit,
    "float2half": torch.Tensor.half,
    "float2bfloat16": torch.Tensor.bfloat16,
}
BINARY = {
    "fdimf": lambda x, y: (x - y).relu(),
    "fmodf": torch.fmod,
    "copysignf": torch.copysign,
    "fmaxf": torch.fmax,
    "fminf": torch.fmin,
    "powf": torch.pow,
    "atan2f": torch.atan2,
    "fdividef": torch.div,
    "hypotf": torch.hypot,
    "rhypotf": lambda x, y: 1 / x.hypot(y),
}
HALF = {"hexp": torch.exp, "hrsqrt": torch.rsqrt, "hrint": torch.round, "hneg": torch.neg}
HALVES = {
    "hadd": torch.add,
    "hdiv": torch.div,
    "hmin": torch.fmin,
    "hle": torch.le,
    "hgtu": lambda x, y: ~(x <= y),
}
MODES = {
    "rn": ROUND_HALF_EVEN,
    "rz": ROUND_DOWN,
    "rd": ROUND_FLOOR,
    "ru": ROUND_CEILING,
    "rna": ROUND_HALF_UP,
}


def whole(x, mode):
    return float(Decimal(x).to_integral_value(mode))


def narrowed(x, mode, digits, least_step=0, most=math.inf):
    step = max(2.0 ** (math.frexp(x)[1] - digits), least_step)
    result = whole(x / step, mode) * step
    return result if abs(result) <= most else x * math.inf


def stored(call, dtype, index):
    """What `call` has stored at the two addresses that it is given."""

    def body(x, y, n, scratch):
        places = scratch.reinterpret_cast(dtype)
        call(x, y, places, places + 1)
        return places[index]

    return body


def low24(n):
    return (n + 2**23) % 2**24 - 2**23


def wrapped(n):
    return (n + 2**31) % 2**32 - 2**31


def of_pairs(call, take=simt.high2float):
    """Calls it on (x, y) and (y, x), so that the high numbers are y and x."""
    return lambda x, y, *_: take(call(simt.floats2half2_rn(x, y), simt.floats2half2_rn(y, x)))


H = X.half().double()
CASES = {
    **{n: (lambda x, *_, n=n: getattr(simt, n)(x), f(X)) for n, f in UNARY.items()},
    **{n: (lambda x, y, *_, n=n: getattr(simt, n)(x, y), f(X, Y)) for n, f in BINARY.items()},
    **{
        n: (lambda x, *_, n=n: getattr(simt, n)(simt.float2half(x)), f(H).half())
        for n, f in HALF.items()
    },
    **{
        n: (
            lambda x, y, *_, n=n: getattr(simt, n)(simt.float2half(x), simt.float2half(y)),
            f(H, H.roll(5)).half(),
        )
        for n, f in HALVES.items()
    },
    "j0f": (lambda *_: simt.j0f(2.5), -0.04838377646),
    "y1f": (lambda *_: simt.y1f(2.5), 0.14591813797),
    "jnf": (lambda *_: simt.jnf(2, 2.5), 0.44605905844),
    "tgammaf": (lambda *_: simt.tgammaf(4.5), math.gamma(4.5)),
    "tanpif": (lambda *_: simt.tanpif(0.125), math.sqrt(2) - 1),
    "fmaf": (lambda x, y, *_: simt.fmaf(x, y, x), X * Y + X),
    "rnorm4df": (lambda *_: simt.rnorm4df(1, 2, 2, 4), 0.2),
    "ldexpf": (lambda x, *_: simt.ldexpf(x, -3), X / 8),
    "ilogbf": (lambda x, *_: simt.ilogbf(x), abs(X).log2().floor().clamp(min=-(2**31))),
    "llroundf": (lambda x, *_: simt.llroundf(x), UNARY["roundf"](X).clamp(min=-(2.0**63))),
    "modff": (stored(lambda x, y, p, q: simt.modff(x, p), asc.float32, 0), X.trunc()),
    "frexpf": (stored(lambda x, y, p, q: simt.frexpf(x, p), asc.int32, 0), X.frexp()[1]),
    "sincosf": (stored(lambda x, y, p, q: simt.sincosf(x, p, q), asc.float32, 1), X.cos()),
    "normf": (
        lambda x, y, n, p: (simt.stcg(p, x), simt.stcg(p + 1, y), simt.normf(2, p))[2],
        X.hypot(Y),
    ),
    "sincospif": (
        stored(lambda x, y, p, q: simt.sincospif(x, p, q), asc.float32, 0),
        UNARY["sinpif"](X),
    ),
    "ldcg": (lambda x, y, n, p: (simt.stcg(p, x), simt.ldcg(p))[1], X),
    "high2float": (lambda x, y, *_: simt.high2float(simt.floats2half2_rn(x, y)), H.roll(5)),
    "h2exp": (of_pairs(lambda a, b: simt.h2exp(a)), H.roll(5).exp().half()),
    "hsubx2": (of_pairs(simt.hsubx2), (H.roll(5) - H).half()),
    "hfmax2": (
        of_pairs(lambda a, b: simt.hfmax2(a, b, a), simt.low2float),
        (H * H.roll(5) + H).half(),
    ),
    "hne with a NaN": (lambda x, *_: simt.hne(simt.float2half(x), simt.ushort_as_half(0x7FFF)), 0),
    "hltx2": (of_pairs(simt.hltx2), H.roll(5) < H),
    "hltx2_mask": (
        of_pairs(simt.hltx2_mask, lambda bits: bits),
        (H.roll(5) > H) * 0xFFFF + (H.roll(5) < H) * 0xFFFF0000,
    ),
    "hblex2": (
        of_pairs(lambda a, b: simt.hblex2(a, simt.floats2half2_rn(1.0, 2.5)), int),
        (H <= 1) & (H.roll(5) <= 2.5),
    ),
    "float_as_int": (lambda x, *_: simt.float_as_int(x), X.float().view(torch.int32)),
}
OF_INTEGERS = {
    "clz": (simt.clz, lambda n: 32 - (n % 2**32).bit_length()),
    "ffs": (simt.ffs, lambda n: (n & -n).bit_length()),
    "popc": (lambda n: simt.popc(n.cast(asc.uint32)), lambda n: (n % 2**32).bit_count()),
    "brev": (lambda n: simt.brev(n.cast(asc.uint32)), lambda n: int(f"{n % 2**32:032b}"[::-1], 2)),
    "mulhi": (lambda n: simt.mulhi(n, -77777), lambda n: n * -77777 >> 32),
    "mul24": (lambda n: simt.mul24(n, -1001), lambda n: wrapped(low24(n) * -1001)),
    "mul64hi": (lambda n: simt.mul64hi(n, 2**62), lambda n: n >> 2),
    "mul_i32toi64": (lambda n: simt.mul_i32toi64(n, -5), lambda n: n * -5),
    "hadd of integers": (lambda n: simt.hadd(n, 2**31 - 1), lambda n: (n + 2**31 - 1) // 2),
    "rhadd": (lambda n: simt.rhadd(n, 4), lambda n: (n + 5) // 2),
    "sad": (lambda n: simt.sad(n, 5, 1), lambda n: abs(n - 5) + 1),
    "llabs": (simt.llabs, abs),
    "max": (lambda n: simt.max(n, 3), lambda n: max(n, 3)),
    "llmin": (lambda n: simt.llmin(n, 3), lambda n: min(n, 3)),
    "byte_perm": (
        lambda n: simt.byte_perm(n.cast(asc.uint32), 0xAB, 0x7403),
        lambda n: n % 2**32 >> 24 | n % 256 << 8 | 0xAB0000,
    ),
}
for suffix, mode in MODES.items():
    OF_INTEGERS[f"int2float_{suffix}"] = (
        getattr(simt, f"int2float_{suffix}"),
        lambda n, mode=mode: narrowed(n, mode, 24),
    )
    for name, reference in {
        "float2float": whole,
        "float2uint": lambda x, mode: min(max(whole(x, mode), 0), 2**32 - 1),
        "float2int": lambda x, mode: min(max(whole(x, mode), -(2**31)), 2**31 - 1),
        "float2half": lambda x, mode: narrowed(x, mode, 11, 2.0**-24, 65504),
        "float2bfloat16": lambda x, mode: narrowed(x, mode, 8),
    }.items():
        call = getattr(simt, f"{name}_{suffix}")
        expected = [reference(x, mode) for x in X.tolist()]
        CASES[f"{name}_{suffix}"] = lambda x, *_, call=call: call(x), expected
for name, (call, reference) in OF_INTEGERS.items():
    CASES[name] = lambda x, y, n, _, call=call: call(n), [*map(reference, INTEGERS)]


@asc.jit(vf="simt")
def compute(xs, ys, ns, scratch, floats, integers):
    own = simt.thread_idx().x
    for i, (body, _) in enumerate(CASES.values()):
        result = body(xs[own], ys[own], ns[own], scratch + 2 * own)
        (integers if result.dtype.is_int() else floats)[i * len(FLOATS) + own] = result


@asc.jit(soc="950", check="error", opt_level=0)
def kernel(xs, ys, ns, scratch, floats, integers):
    asc.vf_call(compute, len(FLOATS), xs, ys, ns, scratch, floats, integers)


@pytest.fixture(scope="module")
def results():
    shape = len(CASES), len(FLOATS)
    floats, integers = np.zeros(shape, np.float32), np.zeros(shape, np.int64)
    given = X.float().numpy(), Y.float().numpy(), np.array(INTEGERS, np.int32)
    kernel[1](*given, np.zeros(2 * len(FLOATS), np.float32), floats, integers)
    return dict(zip(CASES, floats + integers, strict=True))


@pytest.mark.parametrize("name", CASES)
def test_a_function_gives_the_right_numbers(results, name):
    expected = torch.as_tensor(CASES[name][1], dtype=torch.float64).expand(len(FLOATS))
    if name.endswith("f") and name not in ("ilogbf", "llroundf"):
        np.testing.assert_allclose(results[name], expected.float(), rtol=5e-7, atol=1e-44)
    else:
        np.testing.assert_array_equal(results[name], expected)
