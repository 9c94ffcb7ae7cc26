"""Lists of tensors as arguments."""

import numpy as np
import pytest
from cpp_rig import handwritten
from findings import fault
from kernel_parts import view

import asc


@asc.jit(check="error")
def number_each(tensors, beyond):
    listed, desc = asc.ListTensorDesc(tensors), asc.TensorDesc(asc.int32)
    lengths = asc.array(asc.uint64, 8)
    desc.set_shape_addr(lengths)
    for i in range(asc.get_block_idx(), listed.get_size(), asc.get_block_num()):
        listed.get_desc(desc, i)
        size = 1
        for dim in range(desc.get_dim()):
            size *= int(desc.get_shape(dim))
        print(desc.get_index(), desc.get_dim(), lengths[0], desc.get_data_obj().get_size())
        for at in range(size):
            desc.get_data_obj().set_value(at, view(desc.get_data_ptr()).get_value(at) + i + 1)
        if beyond:
            view(listed.get_data_ptr(i, asc.int32)).set_value(size, 0)


def test_a_list_of_arrays_is_one_argument(capsys):
    shapes = [(2, 3), (16,), (), (4, 0)]
    arrays = [np.full(shape, 10, np.int32) for shape in shapes]
    number_each[1](arrays, False)
    assert all((each == 11 + i).all() for i, each in enumerate(arrays))
    assert capsys.readouterr().out.splitlines() == ["0 2 2 24", "1 2 1 64", "2 2 1 4", "3 2 4 0"]
    many = [np.zeros(16, np.int32) for _ in range(200)]
    number_each[8](many, False)
    assert (np.array(many) == np.arange(1, 201)[:, None]).all()


def test_each_array_of_a_list_has_its_own_bounds_and_name():
    first, second = np.zeros((2, 4), np.int32)
    with fault("out-of-bounds", r"the argument `tensors\[0\]`"):
        number_each[1]([first, second], True)
    second.flags.writeable = False
    with fault("out-of-bounds", r"`tensors\[1\]`\), which is read-only"):
        number_each[1]([first, second], False)
    with pytest.raises(TypeError, match=r"tensors\[1\] is a float"):
        number_each[1]([first, 1.0], False)
    with pytest.raises(ValueError, match=r"'tensors\[1\]' is not contiguous"):
        number_each[1]([first, first[::2]], False)
    with fault("parameter", "finds 9 dimensions"):
        number_each[1]([np.zeros([1] * 9, np.int32)], False)


@pytest.mark.parametrize("words", [[], [8], [1 << 40, 1], [24, 1 | 5 << 32, 4, 0], [28, 1, 4, 0]])
def test_an_array_that_is_no_list_is_refused(words):
    with fault("parameter", "is given no list of tensors"):
        number_each[1](np.array(words, np.uint64), False)


def test_lists_that_the_host_lays_out_itself_are_read_too():
    launch = handwritten("""
        ListTensorDesc list((__gm__ void*)data, 40, (uint32_t)which);
        *list.GetDataPtr<int32_t>(1) = list.GetSize();
        if (which == -1) list.GetDataPtr<int32_t>(2);
    """)
    target = np.zeros(2, np.int32)
    words = np.array([24, 2 << 32, 0xFFFFFFFF, 0, target.ctypes.data + 4], np.uint64)
    launch(words, 2)
    assert target.tolist() == [0, 2]
    with fault("out-of-bounds", "tensor 2 of a list of 2"):
        launch(words, -1)
    with fault("parameter", "expects 3 tensors in 40 bytes, but the list has 2 in 40"):
        launch(words, 3)


def test_a_description_needs_an_array_that_outlives_it():
    @asc.jit
    def kernel(tensors, mistake: asc.ConstExpr[str], n=1):
        desc = asc.TensorDesc()
        if mistake == "short":
            desc.set_shape_addr(asc.array(asc.uint64, 2))
        elif mistake == "inner":
            if n:
                desc.set_shape_addr(0)
        elif mistake == "index":
            desc.set_shape_addr(0)
        asc.ListTensorDesc(tensors).get_desc(desc, n)

    arrays = [np.zeros(1, np.float32)]
    with pytest.raises(asc.CompileError, match=r"asc.array\(asc.uint64, 8\)"):
        kernel[1](arrays, "short")
    with pytest.raises(asc.CompileError, match="in the same block"):
        kernel[1](arrays, "inner")
    with fault("out-of-bounds", "tensor 1 of a list of 1"):
        kernel[1](arrays, "index")
    with fault("parameter", "set_shape_addr"):
        kernel[1](arrays, "none", 0)
