"""Small books in each format, made on the spot."""

import io
import zipfile
from urllib.parse import quote

from core.formats import read_book

LEGEND = "-" * 55 + "\n【テキスト中に現れる記号について】\n\n《》：ルビ\n（例）峠《とうげ》\n" + "-" * 55
COLOPHON = "底本：「試験文庫」試験書房\n入力：誰か\n青空文庫作成ファイル：\nこのファイルは青空文庫で作られました。"


def aozora(body, header="峠の茶屋\n山田太郎", legend=LEGEND, colophon=COLOPHON):
    return "\n\n".join(filter(None, [header, legend, body, colophon])) + "\n"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def read(data, name):
    """The text's lines, the chapters' titles, and the document."""
    document, body = read_book(data.encode() if isinstance(data, str) else data, name)
    return [line for line in body.text.split("\n") if line], [chapter.title for chapter in body.chapters], document


def xhtml(body, head=""):
    return (
        f'<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head>{head}</head><body>{body}</body></html>'
    )


def epub(version, **more):
    """Its files sort in the opposite order to its spine."""
    entries = [("z.xhtml", "朝"), ("a.xhtml", "夜")]
    if version == 3:
        item = '<item id="toc" href="toc" properties="nav" media-type="application/xhtml+xml"/>'
        contents = xhtml("<nav><ol>" + "".join(f'<li><a href="{f}">{t}</a></li>' for f, t in entries) + "</ol></nav>")
    else:
        item = '<item id="toc" href="toc" media-type="application/x-dtbncx+xml"/>'
        points = (f'<navPoint><navLabel><text>{t}</text></navLabel><content src="{f}"/></navPoint>' for f, t in entries)
        contents = f"<ncx><navMap>{''.join(points)}</navMap></ncx>"
    package = f"""<package xmlns:dc="http://purl.org/dc/elements/1.1/">
        <metadata><dc:title>峠の茶屋</dc:title><dc:creator>山田太郎</dc:creator></metadata>
        <manifest>{item}<item id="a" href="a.xhtml"/><item id="z" href="z.xhtml"/></manifest>
        <spine><itemref idref="z"/><itemref idref="a"/></spine></package>"""
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="book/package.opf"/></container>',
        "book/package.opf": package,
        "book/toc": contents,
        "book/z.xhtml": xhtml("<p><ruby>峠<rp>（</rp><rt>とうげ</rt><rp>）</rp></ruby>に日がのぼった。</p>"),
        "book/a.xhtml": xhtml("<p>そして月が出た。</p>"),
    }
    return zipped(members | more)


def epub_of(pages, listed=(), style="", absent=()):
    """`pages` are bodies by file name, or bytes as they stand. `listed` are the addresses and titles of its NCX."""
    names = [*absent, *pages]
    items = "".join(f'<item id="{at}" href="{quote(name)}"/>' for at, name in enumerate(names))
    spine = "".join(f'<itemref idref="{at}"/>' for at in range(len(names)))
    points = (f'<navPoint><navLabel><text>{t}</text></navLabel><content src="{f}"/></navPoint>' for f, t in listed)
    link = '<link rel="stylesheet" href="book.css"/>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
            "book.opf": f"""<package><metadata><title>Salt & Smoke</title></metadata>
                <manifest>{items}<item id="toc" href="toc.ncx"/></manifest><spine>{spine}</spine></package>""",
            "toc.ncx": f"<ncx><docTitle>Salt & Smoke</docTitle><navMap>{''.join(points)}</navMap></ncx>",
            "book.css": style,
        }
        | {name: body if isinstance(body, bytes) else xhtml(body, link) for name, body in pages.items()}
    )


WORD_BODY = """<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>朝</w:t></w:r></w:p>
    <w:p><w:r><w:ruby><w:rt><w:t>とうげ</w:t></w:rt><w:rubyBase><w:t>峠</w:t></w:rubyBase></w:ruby></w:r>
    <w:r><w:t>に日がのぼった。</w:t></w:r></w:p>"""


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def docx(body=WORD_BODY, styles="", part="word/document.xml"):
    return zipped(
        {
            "_rels/.rels": f'<Relationships><Relationship Type="a/officeDocument" Target="/{part}"/></Relationships>',
            part: f'<w:document xmlns:w="word"><w:body>{body}</w:body></w:document>',
            "word/styles.xml": f'<w:styles xmlns:w="word">{styles}</w:styles>',
        }
    )


def rtf(*paragraphs):
    def escaped(text):
        data = text.encode("utf-16-be")
        return "".join(f"\\u{int.from_bytes(data[at : at + 2], signed=True)}?" for at in range(0, len(data), 2))

    return ("{\\rtf1\\ansi " + "\\par\\par ".join(map(escaped, paragraphs)) + "}").encode()


def pdf(*pages, japanese=False):
    """Each page is a list of lines. Its font maps every code to the same code point, so it can hold any text."""
    used = sorted({f"{ord(character):04X}" for page in pages for line in page for character in line})
    mapping = "".join(f"1 beginbfchar <{code}> <{code}> endbfchar\n" for code in used)

    def stream(text):
        return f"<< /Length {len(text)} >>\nstream\n{text}\nendstream"

    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        """<< /Type /Font /Subtype /Type0 /BaseFont /Any /Encoding /Identity-H /ToUnicode 4 0 R /DescendantFonts
        [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Any /DW 500 >>] >>""",
        stream(f"begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange\n{mapping}endcmap"),
    ]
    if japanese:  # vertical, in a font that is only named, as older Japanese PDFs have it
        objects[2] = """<< /Type /Font /Subtype /Type0 /BaseFont /Mincho /Encoding /UniJIS-UCS2-V /DescendantFonts
        [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /Mincho /DW 1000
        /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >>] >>"""
    for at, page in enumerate(pages):
        lines = " ".join(f"<{line.encode('utf-16-be').hex()}> Tj T*" for line in page)
        resources = "/MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >>"
        objects += [f"<< /Type /Page /Parent 2 0 R {resources} /Contents {6 + 2 * at} 0 R >>"]
        objects += [stream(f"BT /F 10 Tf 20 TL 40 760 Td {lines} ET")]
    data = "%PDF-1.4\n"
    offsets = []
    for number, content in enumerate(objects, 1):
        offsets.append(len(data))
        data += f"{number} 0 obj\n{content}\nendobj\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n" + "".join(f"{at:010} 00000 n \n" for at in offsets)
    return f"{data}{table}trailer << /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(data)}\n%%EOF".encode()


TRICKY_TITLE = "=SUM(1) <img src=x onerror=alert(1)> ![i](http://localhost/i.png) $a$ :smile:"
TRICKY_NAME = '=SUM(2) <b href="x">$b$</b></script>'
TRICKY_BOOK = f"""---
title: {TRICKY_TITLE}
---

Anna said, "\\<script>alert(1)\\</script> costs $5 or $6." Anna's brother, Ben, laughed.

=SUM(3) was what Ben wrote to Anna. "!\\[x](http://localhost/x.png)," said Ben. Anna smiled.
""".encode()
