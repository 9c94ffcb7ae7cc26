"""Tensors, queues and structs are handles, and some can be chosen at run time."""

import numpy as np
import pytest
from kernel_parts import view

import asc


@asc.jit
def point(tensor, address):
    tensor.set_global_buffer(address)
    return tensor


def run(kernel, *scalars):
    x, y = np.zeros((2, 16), np.int32)
    asc.jit(kernel, check="error", debug=True)[1](x, y, *scalars)
    return x[:4].tolist(), y[:4].tolist()


def test_a_helper_takes_a_bound_method_or_a_slice_of_run_time_values():
    @asc.jit
    def call(method, value):
        method(1, value)

    @asc.jit
    def store(tensor, part):
        tensor[part].set_value(0, 9)

    def kernel(x, y, n):
        call(view(x).set_value, n)
        store(view(y), slice(n, None))

    assert run(kernel, 2) == ([0, 2, 0, 0], [0, 0, 9, 0])


def test_two_names_are_one_tensor():
    def kernel(x, y):
        a = asc.GlobalTensor()
        b = a
        b.set_global_buffer(x)
        a.set_value(0, 1)
        same = point(b, y)
        a.set_value(1, 2)
        same.set_global_buffer(x + 2)
        b.set_value(0, 3)

    assert run(kernel) == ([1, 0, 3, 0], [0, 2, 0, 0])


def test_a_helper_gives_a_tensor_its_first_address():
    def kernel(x, y):
        a = asc.GlobalTensor()
        point(a, y)
        a[1:].set_value(a.dtype.sizeof() - 4, 5)

    assert run(kernel) == ([0] * 4, [0, 5, 0, 0])


def test_one_tensor_passed_twice_is_one_tensor():
    @asc.jit
    def both(first, second, address):
        first.set_global_buffer(address)
        second.set_value(0, 9)

    def kernel(x, y):
        a = view(x)
        both(a, a, y)

    assert run(kernel) == ([0] * 4, [9, 0, 0, 0])


@pytest.mark.parametrize("flag", [0, 1])
def test_a_tensor_chosen_at_run_time(flag):
    def kernel(x, y, flag):
        a, b = view(x), view(y)
        (a if flag else b).set_value(0, 1)
        if flag:
            chosen = a[1:]
        else:
            chosen = b[1:]
        chosen.set_value(0, 2)
        (b, a)[flag].set_value(2, 3)
        view(x if flag else y).set_value(3, 4)

    written, untouched = [1, 2, 3, 4], [0] * 4
    assert run(kernel, flag) == ((written, untouched) if flag else (untouched, written))


def test_tensors_swap_and_advance_in_a_loop():
    def kernel(x, y, n):
        ping, pong = view(x), view(y)
        for i in range(n):
            ping.set_value(0, i + 1)
            ping, pong = pong, ping[1:]

    assert run(kernel, 5) == ([1, 3, 5, 0], [2, 4, 0, 0])


def test_a_tensor_may_be_changed_in_a_branch_or_after_being_made_in_one():
    def kernel(x, y, flag):
        a = asc.GlobalTensor()
        if flag:
            a.set_global_buffer(x)
            b = view(y)
        else:
            a.set_global_buffer(y)
            b = view(x)
        a.set_value(0, 1)
        b.set_global_buffer(x + 1)
        b.set_value(0, 2)

    assert run(kernel, 0) == ([0, 2, 0, 0], [1, 0, 0, 0])


def change_the_choice(x, y, flag):
    a, b = view(x), view(y)
    chosen = a if flag else b
    chosen.set_global_buffer(y)


def change_the_original(x, y, flag):
    a = chosen = view(x)
    if flag:
        chosen = view(y)
    point(a, y)
    chosen.set_value(0, 1)


def change_it_in_the_next_turn(x, y, flag):
    a, last = view(x), view(y)
    for i in range(flag):
        a.set_global_buffer(x + i)
        last.set_value(0, 1)
        last = a


@pytest.mark.parametrize(
    "kernel", [change_the_choice, change_the_original, change_it_in_the_next_turn]
)
def test_a_change_that_a_copy_would_miss_is_refused(kernel):
    with pytest.raises(asc.CompileError, match="cannot be changed afterwards"):
        run(kernel, 1)


def test_a_helper_may_make_and_return_queues():
    @asc.jit
    def make_queue(pipe, position):
        queue = asc.TQue(position, 1)
        pipe.init_buffer(queue, 1, 32)
        return queue

    def kernel(x, y):
        queue = make_queue(asc.TPipe(), asc.TPosition.VECOUT)
        tile = queue.alloc_tensor(asc.int32)
        asc.duplicate(tile, 6, 8)
        queue.enque(tile)
        tile = queue.deque(asc.int32)
        asc.data_copy(view(x), tile, 8)
        queue.free_tensor(tile)

    assert run(kernel) == ([6] * 4, [0] * 4)


def test_the_fields_of_a_catalog_struct():
    def kernel(x, y, n):
        params = asc.DataCopyParams(block_len=n)
        alias = params
        alias.block_count += 2
        view(x).set_value(0, params.block_count * 10 + params.block_len)

    assert run(kernel, 4)[0][0] == 34
