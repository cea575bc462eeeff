"""Runs the Python examples of Markdown files: `python examples.py FILE...`.

The blocks of a file share their variables. Where a Python literal stands as a comment behind an
expression, or alone on the next line, the expression must have that value.
"""

import ast
import re
import sys
from pathlib import Path

BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


def run(file):
    text, variables = file.read_text(), {}
    for block in BLOCK.finditer(text):
        # With as many lines before it as in the file, so that a traceback names the right one.
        source = "\n" * text.count("\n", 0, block.start(1)) + block[1]
        for statement in ast.parse(source, file).body:
            if isinstance(statement, ast.Expr):
                value = eval(compile(ast.Expression(statement.value), file, "eval"), variables)
                for stated in stated_values(source, statement):
                    assert value == stated, f"{file}:{statement.lineno} gives {value!r}"
            else:
                exec(compile(ast.Module([statement], []), file, "exec"), variables)


def stated_values(source, statement):
    rest = "\n".join(source.split("\n")[statement.end_lineno - 1 :])
    comment = re.match(r"\s*# (.*)", rest.encode()[statement.end_col_offset :].decode())
    try:
        return [ast.literal_eval(comment[1])] if comment else []
    except (SyntaxError, ValueError):
        return []


if __name__ == "__main__":
    for name in sys.argv[1:]:
        run(Path(name))
