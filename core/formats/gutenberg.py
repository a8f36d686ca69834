"""Project Gutenberg's header and licence, in whichever format they come."""

import re

from .document import Document

START = re.compile(r"\s*\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG|.*\*END\*? ?THE SMALL PRINT", re.I)
END = re.compile(r"\s*(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG", re.I)
PRODUCER = re.compile(r"\s*(?:Produced by|E-?text prepared by|This e-?(?:book|text) was (?:produced|prepared))", re.I)
FIELD = re.compile(r"\b(Title|Author|Translator): *(.+?)(?= +[A-Z][a-z]+(?: [A-Za-z]+){0,2}: |$)", re.M)


def strip_boilerplate(document: Document) -> None:
    lines = document.lines
    start = next((at for at, line in enumerate(lines[:600]) if START.match(line.text)), None)
    if start is not None:
        header = "\n".join(line.text.strip() for line in lines[:start])
        for name, value in FIELD.findall(header):
            setattr(document, name.lower(), value.strip())
        if not lines[start].text.rstrip().endswith("*") and "***" in "".join(x.text for x in lines[start + 1 :][:1]):
            start += 1  # the marker was wrapped
        lines = lines[start + 1 :]
        document.credits = "Project Gutenberg"
        first = next((at for at, line in enumerate(lines) if line.text.strip()), 0)
        if lines and PRODUCER.match(lines[first].text):
            document.credits += "\n" + lines[first].text.strip()
            lines = lines[first + 1 :]
    document.lines, inside = [], True
    for line in lines:  # several volumes may follow one another
        if START.match(line.text) or END.match(line.text):
            inside = not END.match(line.text) and (inside or line.text.lstrip().startswith("***"))
        elif inside:
            document.lines.append(line)
