"""`python .ci/mutate.py FOLDER`: mutation testing of the core, on a copy of the project in FOLDER.

mutmut passes over decorated functions, and every metric and local fit is one. So in the copy,
`@decorator` above a function becomes `function = decorator(function)` below it.
"""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def undecorated(source):
    lines = source.splitlines()
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for node in sorted(functions, key=lambda node: -node.lineno):
        for decorator in node.decorator_list:
            text = ast.unparse(decorator)
            if "on_" in text or "declare" in text:
                call = f"{node.name} = {text}({node.name})"
                lines.insert(node.end_lineno, " " * node.col_offset + call)
                del lines[decorator.lineno - 1]
    return "\n".join(lines) + "\n"


copy = Path(shutil.copytree(ROOT, sys.argv[1], ignore=shutil.ignore_patterns(".*", "__pycache__")))
for path in copy.glob("memlearn_ref/*.py"):
    path.write_text(undecorated(path.read_text("utf-8")), "utf-8")
for command in ("run", "results"):
    subprocess.run([sys.executable, "-m", "mutmut", command], cwd=copy, check=True)
