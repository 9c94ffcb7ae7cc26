"""A kernel's `# fault` comment marks the line that is reported, and `# other` the second line."""

import inspect

from fault_messages import words_of


def assert_reported_as_marked(fault, function, kind, says):
    assert fault.kind == kind
    assert says in words_of(fault)
    lines, first = inspect.getsourcelines(function)
    marked = [
        (function.__code__.co_filename, number)
        for mark in ("# fault", "# other")
        for number, line in enumerate(lines, first)
        if mark in line
    ]
    assert [(each.file, each.line) for each in fault.lines] == marked
