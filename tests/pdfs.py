"""PDFs written object by object, for what Pillow cannot write."""

import zlib


def stream(content, entries=b""):
    return b"<<%s/Length %d>>stream\n%s\nendstream" % (entries, len(content), content)


def picture(pixels, size, entries=b"/ColorSpace/DeviceGray/BitsPerComponent 8"):
    return stream(
        zlib.compress(pixels), b"/Subtype/Image/Width %d/Height %d/Filter/FlateDecode" % size + entries
    )


def pdf_of(pages, others=(), catalog=b""):
    """From each page's entries. The pages are objects 3 and up, and the others follow them."""
    kids = b" ".join(b"%d 0 R" % (3 + index) for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R%s>>" % catalog,
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids),
        *(b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 200]%s>>" % entries for entries in pages),
        *others,
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.6\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def scan_pages(pictures, others=(), entries=b""):
    """Each picture fills a page. One object, their commands, stands between the pages and the pictures."""
    commands = 3 + len(pictures)
    pages = [
        b"/Contents %d 0 R/Resources<</XObject<</I %d 0 R>>>>%s" % (commands, commands + number, entries)
        for number in range(1, len(pictures) + 1)
    ]
    return pdf_of(pages, [stream(b"600 0 0 200 0 0 cm /I Do"), *pictures, *others])
