"""Runs the lessons' Python blocks against the real scikit-learn, and compares what they print.

    python tools/dev/check_python.py [01 02 ...]    # needs scikit-learn

Each block is in a fold named "The same in scikit-learn" and stands alone. Each of its `print(...)`
lines ends in `# expected output`.
"""

import contextlib
import io
import json
import re
import sys
from pathlib import Path

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"


def blocks_in(notebook):
    for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]:
        text = "".join(cell["source"])
        if "<summary>The same in scikit-learn</summary>" in text:
            yield from re.findall(r"^```python\n(.*?)^```", text, re.M | re.S)


def fault_in(block):
    expected = re.findall(r"^\s*print\(.*\)\s+# (.*)$", block, re.M)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(block, {})
    printed = output.getvalue().splitlines()
    if not expected or printed != expected:
        return f"\n  expected {expected}\n  printed  {printed}"


faults = [
    (notebook.name, fault_in(block))
    for notebook in sorted(NOTEBOOKS.glob("*.ipynb"))
    if notebook.name.startswith(tuple(sys.argv[1:]) or "")
    for block in blocks_in(notebook)
]
for name, fault in faults:
    print(f"{name}: {fault or 'ok'}")
if not faults:
    sys.exit("No Python block was found.")
sys.exit(any(fault for _, fault in faults))
