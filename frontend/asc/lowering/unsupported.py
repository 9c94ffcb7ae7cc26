"""Why a part of Python cannot be compiled, and what to write in its place."""

import ast

_EXCEPTIONS = "a core has no exceptions. Test the condition with `if`, or stop with `assert`."
_GENERATORS = "a kernel cannot be suspended. Return a tuple, or write a plain loop."
_IMPORTS = "a kernel cannot import. Import at the top of the file."
_REASONS: dict[type[ast.AST], str] = {
    ast.Try: _EXCEPTIONS,
    ast.TryStar: _EXCEPTIONS,
    ast.Raise: _EXCEPTIONS,
    ast.Yield: _GENERATORS,
    ast.YieldFrom: _GENERATORS,
    ast.Await: _GENERATORS,
    ast.AsyncFor: _GENERATORS,
    ast.AsyncWith: _GENERATORS,
    ast.AsyncFunctionDef: _GENERATORS,
    ast.Import: _IMPORTS,
    ast.ImportFrom: _IMPORTS,
    ast.With: (
        "a kernel has no context managers. Call what `with` would call. Only `with matmul.iterate()"
        " as count:` is compiled, as a loop that has no `break` or `continue`."
    ),
    ast.Match: "`match` is not compiled. Write `if` and `elif`.",
    ast.ClassDef: "a kernel cannot define a class. Define it outside.",
    ast.Global: "a kernel cannot assign a global of the host. Write the result to a tensor.",
    ast.Nonlocal: "an inner function cannot assign its outer function's names. Return the value.",
}


def why_unsupported(node: ast.AST) -> str:
    return _REASONS.get(type(node), f"{type(node).__name__} is not part of the kernel language.")
