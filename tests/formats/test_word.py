"""Word and RTF."""

from support.files import docx, read, rtf, run

RUBY_FIELD = r"EQ \* jc2 \o\ad(\s\up 9(みお),澪)"


def test_headings_by_outline_level_and_inherited_style_in_any_main_part():
    styles = """<w:style w:styleId="Base"><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>
        <w:style w:styleId="Mine"><w:basedOn w:val="Base"/></w:style>"""
    marks = {"Fire": '<w:pStyle w:val="Mine"/>', "Ash": '<w:outlineLvl w:val="0"/>'}
    body = "".join(f"<w:p><w:pPr>{m}</w:pPr>{run(t)}</w:p><w:p>{run('It burned.')}</w:p>" for t, m in marks.items())
    assert read(docx(body, styles, "word/document2.xml"), "a.docx")[1] == ["Fire", "Ash"]


def test_tracked_changes_are_accepted():
    changes = f"<w:del><w:r><w:delText>slept</w:delText></w:r></w:del><w:ins>{run('woke')}</w:ins>"
    assert read(docx(f"<w:p>{run('Wren ')}{changes}{run('.')}</w:p>"), "a.docx")[0] == ["Wren woke."]


def test_ruby_in_a_field_keeps_its_name():
    field = f"""<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>{RUBY_FIELD}</w:instrText>
        <w:fldChar w:fldCharType="end"/></w:r>"""
    assert read(docx(f"<w:p>{field}{run('は起きた。')}</w:p>"), "a.docx")[0] == ["澪は起きた。"]


def test_rtf_in_shift_jis_and_in_unicode_escapes():
    escaped = "".join(f"\\'{byte:02x}" for byte in "澪は表へ出た。".encode("cp932"))
    assert read(f"{{\\rtf1\\ansi\\ansicpg932{{\\info{{\\title Tides}}}}{escaped}}}", "a.rtf")[0] == ["澪は表へ出た。"]
    assert read(rtf("𠮷田が来た。", "雨だった。"), "a.doc.rtf")[0] == ["𠮷田が来た。", "雨だった。"]
