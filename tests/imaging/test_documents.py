import io
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

import inkdigit
from inkdigit.imaging.decoding.limits import MAX_PAGES
from inkdigit.imaging.page import Page
from inkdigit.imaging.picture import Picture
from tests.photos import coverage, encoded, neat, painted

SEVEN = b"6 w 60 150 m 140 150 l 90 40 l S"


def sheet(digit, size=(300, 200), **colours):
    cover = coverage(neat(str(digit)), size, size[1] / 2, size[1] // 25)
    return Image.fromarray(painted(cover, **colours)).convert("RGB")


def document(kind, pages, **options):
    return encoded(pages[0], kind, save_all=True, append_images=pages[1:], **options)


def drawn_pdf(content=SEVEN, page=b"/MediaBox[0 0 300 200]", trailer=b"", catalog=b""):
    return b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R %s>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/Contents 4 0 R %s>> endobj
4 0 obj <</Type/XObject/Subtype/Form/BBox[0 0 300 200]/Length %d>> stream
%s
endstream endobj
trailer <</Root 1 0 R %s>>
%%%%EOF""" % (catalog, page, len(content), content, trailer)


def code_of(source):
    with pytest.raises(inkdigit.InputError) as refusal:
        inkdigit.read(source)
    return refusal.value.code


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_every_page_is_read_and_predict_names_read(kind):
    content = document(kind, [sheet(3), Image.new("L", (90, 90), 255), sheet(7, (400, 300))])
    reading = inkdigit.read(content)
    assert (reading.text, [block.page for block in reading.blocks]) == ("3\n7", [1, 3])
    assert Picture(content).preview(3)[1:] == (400, 300)
    with pytest.raises(inkdigit.InputError, match=r"3 pages.*/read") as refusal:
        inkdigit.predict(content)
    assert refusal.value.code == "several_pages"


def test_animations_and_thumbnails_are_not_pages():
    tiff = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(tiff) as writer:
        for image, kind in [(sheet(7).reduce(4), 1), (sheet(3), 0)]:
            image.save(writer, "TIFF", tiffinfo={254: kind})
            writer.newFrame()
    others = [document(kind, [sheet(3), sheet(7)]) for kind in ("GIF", "PNG", "WEBP", "MPO")]
    assert [inkdigit.predict(each).digit for each in [tiff.getvalue(), *others]] == [3] * 5


@pytest.mark.parametrize(
    "content",
    [
        drawn_pdf(),
        b"\xef\xbb\xbf\n" + drawn_pdf() + bytes(5000),
        drawn_pdf(b"0 1 -1 0 200 0 cm " + SEVEN, b"/MediaBox[0 0 200 300]/Rotate 90"),
    ],
    ids=["plain", "padded", "rotated"],
)
def test_a_drawn_page_is_read_and_measured_in_points(content):
    assert inkdigit.predict(content).digit == 7
    assert Picture(content).ink().origin == pytest.approx((60, 47), abs=4)
    assert Picture(content).preview()[1:] == (300, 200)


def test_what_was_typed_into_a_form_or_written_over_it_shows():
    field = b"<</Subtype/Widget/FT/Tx/T(a)/V(7)/DA(/Helv 90 Tf 0 g)/F 4/Rect[50 30 200 170]>>"
    ink = b"<</Subtype/Ink/F 4/C[0 0 0]/BS<</W 6>>/InkList[[60 150 140 150 90 40]]/Rect[50 30 200 170]>>"
    for annotation in (field, ink):
        page, form = b"/MediaBox[0 0 300 200]/Annots[%s]" % annotation, b"/AcroForm<</Fields[]>>"
        assert inkdigit.predict(drawn_pdf(b"", page, catalog=form)).digit == 7


def test_a_scan_keeps_its_own_pixels_and_a_poster_is_drawn_small():
    (scan,) = Picture(encoded(sheet(3), "PDF", resolution=144)).pages()
    assert (scan.grey.shape, scan.scale, scan.finer()) == ((200, 300), 0.5, None)
    (poster,) = Picture(drawn_pdf(page=b"/MediaBox[0 0 900000 900000]")).pages()
    assert poster.grey.size < 2_600_000


def test_documents_that_cannot_be_read_are_refused_with_the_cause():
    locked = b"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>" % (b"o" * 32, b"u" * 32)
    assert code_of(drawn_pdf(trailer=locked)) == "encrypted_document"
    assert code_of(b"%PDF-1.4 nonsense %%EOF") == "damaged_picture"
    vast = encoded(sheet(3), "PDF").replace(b"/Width 300", b"/Width 4000000")
    assert code_of(vast) == "image_too_large"
    for kind in ("PDF", "TIFF"):
        whole = document(kind, [sheet(3)])
        assert code_of(whole[: len(whole) * 3 // 4]) == "damaged_picture"
        assert code_of(document(kind, [Image.new("L", (1, 1))] * (MAX_PAGES + 1))) == "too_many_pages"


def test_a_tiff_of_which_no_page_fits_is_refused_before_any_is_read():
    content = document("TIFF", [Image.new("1", (9000, 9000))] * 2, compression="group4")
    with pytest.raises(inkdigit.InputError, match="megapixels"):
        Picture(content)


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_memory_stays_flat_over_pages(kind):
    def peak(count):
        picture = Picture(document(kind, [sheet(3)] * count))
        tracemalloc.start()
        assert sum(1 for _ in picture.pages()) == count
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(40) < 2 * peak(3)


def test_threads_may_read_pdfs_at_once():
    contents = [encoded(sheet(digit), "PDF") for digit in range(10)] * 3
    with ThreadPoolExecutor(4) as pool:
        assert [answer.digit for answer in pool.map(inkdigit.predict, contents)] == list(range(10)) * 3


def test_a_preview_is_small_and_in_colour_and_shows_light_ink_too():
    picture = Picture(encoded(sheet(3, (3000, 2000), paper=(255, 255, 0, 255)), "JPEG"))
    jpeg, width, height = picture.preview(side=600)
    image = Image.open(io.BytesIO(jpeg))
    assert (image.format, image.size, width, height) == ("JPEG", (600, 400), 3000, 2000)
    assert image.getpixel((0, 0)) == pytest.approx((255, 255, 0), abs=5)
    for level in (0, 255):
        clear = Picture(painted(coverage(neat("3")), (level, level, level, 255), (level, level, level, 0)))
        assert np.ptp(Image.open(io.BytesIO(clear.preview().jpeg))) > 200
    with pytest.raises(inkdigit.InputError, match="no page 2"):
        picture.preview(2)


@pytest.mark.parametrize("kind", ["JPEG", "BMP"])
def test_a_page_has_a_working_size_and_more_detail_on_request(kind):
    picture = Picture(encoded(sheet(3, (4000, 3000)), kind))
    (page,) = picture.pages()
    finer = page.finer()
    assert (page.grey.shape, finer.grey.shape) == ((1212, 1617), (2425, 3233))
    assert (page.scale, finer.scale) == pytest.approx((4000 / 1617, 4000 / 3233))
    assert finer.finer().finer() is None
    assert np.array_equal(page.digit_ink().darkness, picture.ink().darkness)


def test_a_long_low_picture_keeps_its_height():
    (page,) = Picture(encoded(sheet(3, (6000, 100)), "JPEG")).pages()
    assert (page.grey.shape, page.scale) == ((100, 6000), 1)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_page_shows_ink_that_differs_only_in_hue(kind):
    (page,) = Picture(encoded(sheet(3, ink=(255, 60, 60, 255), paper=(40, 170, 60, 255)), kind)).pages()
    assert np.ptp(page.grey) > 150


def test_a_page_made_by_hand_has_ink_too():
    page = Page(np.asarray(sheet(3).convert("L")))
    assert page.digit_ink().darkness.any() and page.finer() is None
