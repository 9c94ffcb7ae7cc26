"""Takes the last element of each array of a list, however many there are."""

import numpy as np

import asc


@asc.jit
def last_of_each(out: asc.GlobalTensor, arrays: asc.GlobalAddress) -> None:
    listed, desc = asc.ListTensorDesc(arrays), asc.TensorDesc(asc.float32)
    desc.set_shape_addr(asc.array(asc.uint64, 8))
    for i in range(listed.get_size()):
        listed.get_desc(desc, i)
        out.set_value(i, desc.get_data_obj().get_value(desc.get_shape(0) - 1))


arrays = [np.arange(n, dtype=np.float32) for n in (3, 10, 7)]
out = np.zeros(3, np.float32)
last_of_each[1](out, arrays)
np.testing.assert_array_equal(out, [each[-1] for each in arrays])
