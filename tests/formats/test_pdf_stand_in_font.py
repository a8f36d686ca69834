import subprocess
import sys

import pytest

from support import ROOT
from support.files import pdf

# PDFium looks for fonts in the folders that it is given when it starts, and here those are none.
WITHOUT_FONTS = """
import ctypes, sys
import pypdfium2.raw as raw
from core.formats import read_book
folders = (ctypes.POINTER(ctypes.c_char) * 1)()
raw.FPDF_DestroyLibrary()
raw.FPDF_InitLibraryWithConfig(raw.FPDF_LIBRARY_CONFIG(version=2, m_pUserFontPaths=folders))
sys.stdout.buffer.write(read_book(sys.stdin.buffer.read(), "a.pdf")[1].text.encode())
"""


@pytest.mark.parametrize(("line", "japanese"), [("霧の朝に舟を出した", True), ("Туман стоял над рекой", False)])
def test_text_needs_no_installed_font(line, japanese):
    data = pdf([line], japanese=japanese)
    done = subprocess.run([sys.executable, "-c", WITHOUT_FONTS], input=data, capture_output=True, cwd=ROOT)
    assert done.stdout.decode() == line, done.stderr.decode()
