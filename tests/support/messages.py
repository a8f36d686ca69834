"""Every English wording that the interface can show, read from the source."""

import ast

from support import ROOT


def templates():
    sources = [ROOT / "app.py", *sorted(ROOT.glob("pages/**/*.py")), *sorted(ROOT.glob("core/**/*.py"))]
    found = []
    for source in (path for path in sources if "cli" not in path.parts):
        for node in ast.walk(ast.parse(source.read_text("utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                name = getattr(node.func, "id", getattr(node.func, "attr", ""))
                ours = name.endswith("Error") and name not in ("ValueError", "TypeError", "OSError")
                if isinstance(node.args[0].value, str) and (name in ("t", "say") or ours or name == "__init__"):
                    found.append(node.args[0].value)
    return list(dict.fromkeys(found))
