"""`asc.torch.custom_op` makes a kernel an operator that PyTorch can check, trace and derive."""

import runpy

import pytest
from kernel_parts import view
from manual_pages import ROOT, first_example

import asc
import asc.torch

torch = pytest.importorskip("torch")
Tensor = torch.Tensor


@asc.jit
def product_kernel(x, y, z, scale: float, length: int):
    for i in range(length):
        view(z).set_value(i, view(x).get_value(i) * view(y).get_value(i) * scale)


@asc.jit
def split_kernel(x, double, triple, *, length: int, first: asc.ConstExpr[int] = 0):
    for i in range(first, length):
        view(double).set_value(i, view(x).get_value(i) * 2)
        view(triple).set_value(i, view(x).get_value(i) * 3)


def product_backward(gradient, x, y, scale):
    return product(gradient, y, scale), product(gradient, x, scale)


LENGTH = {"length": lambda x: x.numel()}


@asc.torch.custom_op(
    "asc_test::product",
    product_kernel,
    blocks=lambda length: min(length, 1),
    arguments=LENGTH,
    backward=product_backward,
)
def product(x: Tensor, y: Tensor, scale: float = 1.0) -> Tensor:
    torch._check(x.shape == y.shape, lambda: "give one shape")
    return torch.empty_like(x)


@asc.torch.custom_op(
    "asc_test::split",
    split_kernel,
    blocks=1,
    arguments=LENGTH,
    outputs=["triple", "double"],
    backward=lambda of_triple, of_double, double, x, mode: {
        "x": (of_triple * 3 + of_double * double / x) * mode
    },
)
def split(x: Tensor, unused: list[Tensor], *, mode: int = 1) -> tuple[Tensor, Tensor]:
    return torch.empty_like(x), torch.empty_like(x)


@asc.torch.custom_op(
    "asc_test::product_",
    product_kernel,
    blocks=1,
    arguments=LENGTH | {"z": lambda x: x, "scale": 1.0},
    mutates_args=["x"],
)
def product_(x: Tensor, y: Tensor) -> None:
    pass


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


@pytest.fixture
def pair():
    values = torch.randn(2, 3, 5)
    return values[0].T.clone().requires_grad_(), values[1].T.contiguous().requires_grad_()


def assert_same_with_gradients(found, expected, inputs):
    torch.testing.assert_close(found, expected)
    gradients = (torch.autograd.grad(each.square().sum(), inputs) for each in (found, expected))
    torch.testing.assert_close(*gradients)


def test_values_and_gradients_with_any_strides(pair):
    x, y = pair
    assert_same_with_gradients(product(x, y), x * y, pair)
    assert_same_with_gradients(torch.ops.asc_test.product(x, y, scale=0.5), x * y / 2, pair)
    assert product(x[:0], y[:0]).shape == (0, 3)
    assert product(x.to("meta"), y.to("meta")).shape == x.shape


def test_several_outputs_and_a_list(pair):
    x, y = pair
    assert_same_with_gradients(torch.cat(split(x, [y])), torch.cat([x * 3, x * 2]), x)
    [gradient] = torch.autograd.grad(split(x, [y], mode=2)[0].sum(), x)
    assert (gradient == 6).all()


def test_an_input_is_changed_through_a_view():
    x = torch.ones(2, 4)
    product_(x[:, ::2], torch.full((2, 2), 3.0))
    assert x.tolist() == [[3, 1, 3, 1]] * 2


def test_opcheck(pair):
    x, y = pair
    for operator, inputs in (
        (product, (x, y, 2.0)),
        (split, (x, [y])),
        (product_, (x.detach(), y.detach())),
    ):
        assert {*torch.library.opcheck(operator, inputs).values()} == {"SUCCESS"}


def test_one_compiled_graph_serves_every_shape(pair):
    from torch._dynamo.testing import CompileCounterWithBackend

    backend = CompileCounterWithBackend("aot_eager")
    compiled = torch.compile(
        lambda x, y: product(x.sin(), y) + 1, backend=backend, fullgraph=True, dynamic=True
    )
    for rows in (4, 7):
        x, y = (torch.randn(rows, 3, requires_grad=True) for _ in "xy")
        assert_same_with_gradients(compiled(x, y), x.sin() * y + 1, (x, y))
    assert backend.frame_count == 1


def test_the_manuals_operator():
    names = {"asc": asc, "torch": torch} | runpy.run_path(str(ROOT / "kernels/add.py"))
    exec(first_example("docs/torch.md"), names)
    x, y = (torch.randn(100, 99, requires_grad=True) for _ in "xy")
    assert_same_with_gradients(torch.ops.demo.add(x, y), x + y, (x, y))


def define(name, shape=None, kernel=product_kernel, **options):
    def like_x(x: Tensor, y: Tensor, scale: float) -> Tensor:
        return torch.empty_like(x)

    options = {"blocks": 1, "arguments": LENGTH} | options
    return asc.torch.custom_op(f"asc_test::{name}", kernel, **options)(shape or like_x)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kernel": print}, "Give a function with `@asc.jit`"),
        ({"arguments": {}}, r"returns 1 tensors.*are \['z', 'length'\]"),
        ({"arguments": LENGTH | {"tile": 8}}, "has 'tile', but product_kernel takes x, y, z"),
        ({"blocks": lambda size: 1}, "blocks asks for 'size'.*x, y, scale, z, length"),
        ({"outputs": "z"}, "outputs is one value"),
        ({"outputs": ["x"], "arguments": LENGTH | {"z": None}}, "name it in mutates_args"),
        ({"backward": lambda: None}, "must take the gradient"),
        ({"backward": product_backward, "mutates_args": ["x"]}, "no backward for an operator"),
    ],
)
def test_a_bad_definition_registers_nothing(options, message):
    with pytest.raises(TypeError, match=message):
        define("refused", **options)
    assert not hasattr(torch.ops.asc_test, "refused")


def test_a_shape_function_that_returns_an_input_loses_nothing():
    def same(x: Tensor, y: Tensor, scale: float) -> Tensor:
        return x.view(-1)

    x = torch.ones(4)
    with pytest.raises(ValueError, match="returns an input"):
        define("aliased", same)(x, x, 2.0)
    assert (x == 1).all()


def test_a_backward_with_too_few_results(pair):
    result = define("partial", backward=lambda gradient: gradient)(*pair, 1.0)
    with pytest.raises(TypeError, match=r"a gradient or None for each of \['x', 'y'\]"):
        result.sum().backward()


def test_the_checker_sees_through_the_operator(strict):
    with pytest.raises(asc.KernelError, match=r"(?s)out-of-bounds.*test_custom_op\.py"):
        define("overrun", arguments={"length": 5})(torch.ones(4), torch.ones(4), 1.0)


def test_a_tuned_kernel_is_an_operator_whose_blocks_follow_the_choice(untuned):
    @asc.autotune({"step": [8, 64]}, key="length", quiet=True)
    @asc.jit(opt_level=0)
    def number_blocks(x, step: asc.ConstExpr[int], y, length: int):
        at = asc.get_block_idx() * step
        tile = asc.tile.load(asc.tile.tensor(x, length), at, step)
        asc.tile.store(asc.tile.tensor(y, length), at, tile + asc.get_block_num())

    @asc.torch.custom_op(
        "tuned::number_blocks",
        number_blocks,
        arguments={"length": lambda x: x.numel()},
        blocks=lambda length, step: length // step,
    )
    def operator(x: torch.Tensor) -> torch.Tensor:
        return torch.empty_like(x)

    assert operator(torch.ones(128)).tolist() == [3] * 128
    assert number_blocks.best == {"step": 64}
