"""Matmul, and those of its configs that are put together from others."""

from typing import Any

from asc.errors import Refusal
from asc.language.core.dtype import DataType
from asc.language.core.properties import TOTAL_L1_SIZE, property
from asc.language.generated.adv_cube_tiling import TCubeTiling
from asc.language.generated.adv_matmul import Matmul as Matmul
from asc.language.generated.adv_matmul import MatmulType as MatmulType
from asc.language.generated.adv_matmul import MatrixOffset as MatrixOffset
from asc.language.generated.adv_matmul import register_matmul as register_matmul
from asc.language.generated.adv_matmul_config import (
    MatmulBatchParams,
    MatmulBiasParams,
    MatmulFuncParams,
    MatmulQuantParams,
    MatmulShapeParams,
)
from asc.language.generated.adv_matmul_config import MatmulConfig as MatmulConfig
from asc.language.generated.adv_matmul_config import get_basic_config as get_basic_config
from asc.language.generated.adv_matmul_config import (
    get_ib_share_norm_config as get_ib_share_norm_config,
)
from asc.language.generated.adv_matmul_config import get_mdl_config as get_mdl_config
from asc.language.generated.adv_matmul_config import get_normal_config as get_normal_config
from asc.language.generated.adv_matmul_config import (
    get_special_mdl_config as get_special_mdl_config,
)
from asc.language.generated.basic_enums import BatchMode, IterateOrder, MatmulConfigMode
from asc_catalog.scalars import SCALARS

_PARAMS = (
    MatmulShapeParams,
    MatmulQuantParams,
    MatmulBatchParams,
    MatmulFuncParams,
    MatmulBiasParams,
)
_OF_MODE = {
    MatmulConfigMode.CONFIG_NORM: get_normal_config(iterate_order=IterateOrder.UNDEF),
    MatmulConfigMode.CONFIG_MDL: get_mdl_config(),
    MatmulConfigMode.CONFIG_SPECIALMDL: get_special_mdl_config(),
    MatmulConfigMode.CONFIG_IBSHARE: get_ib_share_norm_config(),
}
# The fields that pyasc spells in one way in a struct of parameters, and in another in the config.
_IN_CONFIG = {
    "is_b_batch": "is_n_batch",
    "intrinsics_limit": "intrinsics_check",
    "en_vec_nd2_nz": "en_vec_nd2nz",
    "enable_l1_cache": "enable_l1_cache_ub",
    "do_mte2_pre_load": "do_mte2_preload",
    "is_a2_b2_shared": "is_a2b2_shared",
}


class MatmulApiStaticTiling(TCubeTiling):
    """A tiling that is known at compile time. A field that is not known is -1."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(**dict.fromkeys(self.struct_fields, -1) | fields)


def get_mm_config(*args: Any, **kwargs: Any) -> MatmulConfig:
    """The config of a `MatmulConfigMode`, with the fields of any `Matmul...Params`."""
    config = _OF_MODE[MatmulConfigMode.CONFIG_NORM]
    fields: dict[str, Any] = {}
    given: list[tuple[int | str, Any]] = [*enumerate(args), *kwargs.items()]
    for key, each in given:
        if isinstance(each, MatmulConfigMode):
            config = _OF_MODE[each]
        elif isinstance(each, _PARAMS):
            fields |= {_IN_CONFIG.get(name, name): value for name, value in each._asdict().items()}
        else:
            names = ", ".join(cls.__name__ for cls in _PARAMS)
            cause = f"get_mm_config cannot use a {type(each).__name__}."
            raise Refusal(f"{cause} Give a MatmulConfigMode, and any of {names}.", key)
    return config._replace(**fields)


def get_special_basic_config(
    basic_m: int,
    basic_n: int,
    basic_k: int,
    single_core_m: int,
    single_core_n: int,
    single_core_k: int,
    step_m: int,
    step_n: int,
    intrinsics_limit: bool = False,
    batch_loop: bool = False,
    bmm_mode: BatchMode = BatchMode.BATCH_LESS_THAN_L1,
) -> MatmulConfig:
    """The usual config, with constant shapes. CANN 9 has no function of this name."""
    config = get_normal_config(intrinsics_limit, batch_loop, bmm_mode=bmm_mode)
    shapes = MatmulShapeParams(
        single_core_m, single_core_n, single_core_k, basic_m, basic_n, basic_k
    )
    return config._replace(step_m=step_m, step_n=step_n, **shapes._asdict())


def get_matmul_api_tiling(
    mm_cfg: MatmulConfig,
    a_type: MatmulType,
    b_type: MatmulType,
    c_type: MatmulType,
    bias_type: MatmulType | None = None,
    l1_size: int | None = None,
) -> MatmulApiStaticTiling:
    """The tiling that a config's constant shapes give, for `register_matmul` or `init`."""
    base_m, base_n, base_k = mm_cfg.basic_m, mm_cfg.basic_n, mm_cfg.basic_k
    m, n, k = mm_cfg.single_core_m, mm_cfg.single_core_n, mm_cfg.single_core_k
    if not (base_m and base_n and base_k):
        return MatmulApiStaticTiling()
    known = {
        "base_m": base_m,
        "base_n": base_n,
        "base_k": base_k,
        "is_bias": int(mm_cfg.enable_set_bias),
    }
    if not (m and n and k):
        return MatmulApiStaticTiling(**known)
    blocks = _bytes(a_type.dtype, base_m * base_k) + _bytes(b_type.dtype, base_k * base_n)
    bias = _bytes((bias_type or c_type).dtype, base_n) * mm_cfg.enable_set_bias
    depth = 2 if 2 * blocks + bias <= (l1_size or property(TOTAL_L1_SIZE)) else 1
    known |= {
        "m": m,
        "n": n,
        "k_a": k,
        "k_b": k,
        "single_core_m": m,
        "single_core_n": n,
        "single_core_k": k,
    }
    known |= dict.fromkeys("step_m step_n step_k_a step_k_b db_l0a db_l0b db_l0c".split(), 1)
    known |= dict.fromkeys("iterate_order trans_length share_mode share_ub_size".split(), 0)
    known |= {"share_l1_size": depth * blocks + bias, "share_l0c_size": 4 * base_m * base_n}
    return MatmulApiStaticTiling(depth_a1=depth, depth_b1=depth, **known)


def _bytes(dtype: DataType, count: int) -> int:
    return count * SCALARS[dtype.name].bits // 8
