"""The Python name and signature that follow from an entry."""

from asc_catalog.loader import load_catalog
from asc_catalog.naming import python_name
from asc_catalog.signatures import calls_of, python_signature


def test_required_come_before_optional_and_arguments_before_template_values(catalog_with):
    entry = """
        functions:
          NewAPIName:
            description: 好。
            template: [T, needed, spare]
            args: [dst, length]
            params:
              needed: {type: bool, doc: A.}
              spare: {type: RoundMode, default: CAST_ODD, doc: B.}
              length: {type: int32, default: 128, doc: C.}
    """
    head = "\ufeffversion: 1\r\ntitle: New\r\ndescription: D.\r\nheader: new.h\r\n"
    catalog = load_catalog(catalog_with(entry, head))
    (call,) = calls_of(catalog.families[0])
    assert call.function.python_name == "new_api_name"
    assert python_signature(call, catalog) == (
        "(dst: LocalTensor, needed: bool, length: int = 128,"
        " spare: RoundMode = RoundMode.CAST_ODD) -> None"
    )
    assert [each.kind for each in call.ir_params] == [2, 4, 0, 3]


def test_python_names():
    names = ["DataCopyPad", "src0BlkStride", "eventID", "TQueBind", "SetHF32Mode", "And"]
    expected = [
        "data_copy_pad",
        "src0_blk_stride",
        "event_id",
        "tque_bind",
        "set_hf32_mode",
        "and_",
    ]
    assert list(map(python_name, names)) == expected
