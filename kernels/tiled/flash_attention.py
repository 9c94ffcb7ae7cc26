"""Flash attention: the softmax of the scores is kept up to date as the keys go by."""

import math

import asc
import asc.tile as tl

Address = asc.GlobalAddress


@asc.jit
def attention_kernel(
    q: Address,
    k: Address,
    v: Address,
    out: Address,
    heads: int,
    queries: int,
    keys: int,
    size: int,
    scale: float,
    causal: asc.ConstExpr[bool],
    tile: asc.ConstExpr[tuple[int, int, int]],
) -> None:
    """Each array is (heads, queries or keys, size). If `causal`, query i sees the keys up to i."""
    height, width, depth = tile
    qs, outs = tl.tensor(q, (heads, queries, size)), tl.tensor(out, (heads, queries, size))
    ks, vs = tl.tensor(k, (heads, keys, size)), tl.tensor(v, (heads, keys, size))
    runs = asc.ceildiv(queries, height)
    for task in range(asc.get_block_idx(), heads * runs, asc.get_block_num()):
        head, row = task % heads, task // heads * height
        query = tl.load(qs, (head, row, 0), (height, depth))
        peak, total = tl.full((height, 1), -math.inf), tl.zeros((height, 1))
        result = tl.zeros((height, depth))
        seen_by_all = min(keys, row + 1) if causal else keys
        for at in range(0, min(keys, row + height) if causal else keys, width):
            scores = query @ tl.load(ks, (head, at, 0), (width, depth)).T * scale
            if at + width > seen_by_all:
                last = (
                    tl.minimum(row + tl.arange(height)[:, None], keys - 1) if causal else keys - 1
                )
                scores = _masked(scores, last - at)
            higher = tl.maximum(peak, tl.max(scores, 1, keepdims=True))
            weights, fading = tl.exp(scores - higher), tl.exp(peak - higher)
            total = total * fading + tl.sum(weights, 1, keepdims=True)
            result = result * fading + weights.to(v.dtype) @ tl.load(
                vs, (head, at, 0), (width, depth)
            )
            peak = higher
        total = tl.maximum(total, 1.0)  # It is less only with no keys, where PyTorch gives 0.
        tl.store(outs, (head, row, 0), (result / total).to(out.dtype))


@asc.jit
def _masked(scores: tl.Tile, last: tl.Tile | int) -> tl.Tile:
    """Without the columns after `last`."""
    beyond = tl.arange(scores.shape[1]) - last
    return tl.where(tl.broadcast_to(beyond.to(asc.float32), scores.shape) <= 0, scores, -math.inf)
