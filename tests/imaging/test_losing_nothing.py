"""Ordinary files, of which a plain decoder would drop or distort a part."""

import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, TiffImagePlugin

import inkdigit
from inkdigit.imaging.picture import Picture
from tests.app.documents import document, page_with
from tests.pdfs import pdf_of, picture, scan_pages, stream
from tests.photos import encoded

PAGE = page_with("4725").convert("L")
INK = np.asarray(PAGE) < 128


def pages_and_errors(content):
    reading = inkdigit.read(content)
    return reading.text.split("\n"), [(error.page, error.code) for error in reading.errors]


@pytest.mark.parametrize("catalog", [b"", b"/AcroForm<</Fields[]/XFA 2 0 R>>"], ids=["merged", "XFA"])
@pytest.mark.parametrize("appearance", [b"/AP<</N 4 0 R>>", b""], ids=["drawn", "only a value"])
def test_filled_fields_show_in_any_kind_of_form(catalog, appearance, caplog):
    field = b"<</Subtype/Widget/FT/Tx/T(a)/V(7)/DA(/Helv 90 Tf 0 g)/F 4/Rect[50 30 200 170]%s>>" % appearance
    seven = stream(b"6 w 10 120 m 90 120 l 40 10 l S", b"/Subtype/Form/BBox[0 0 150 140]")
    assert inkdigit.predict(pdf_of([b"/Annots[%s]" % field], [seven], catalog)).digit == 7
    assert not caplog.records


@pytest.mark.parametrize("kind", ["SMask", "Mask"])
def test_writing_in_the_mask_of_a_coarser_picture_is_read(kind):
    if kind == "SMask":
        mask = picture((255 * INK).astype(np.uint8).tobytes(), PAGE.size)
    else:
        mask = picture(np.packbits(~INK).tobytes(), PAGE.size, b"/ImageMask true/BitsPerComponent 1")
    black = picture(bytes(4), (2, 2), b"/ColorSpace/DeviceGray/BitsPerComponent 8/%s 6 0 R" % kind.encode())
    assert inkdigit.read(scan_pages([black], [mask])).text == "4725"


def test_a_scan_past_the_limit_of_pixels_is_drawn_smaller():
    huge = PAGE.convert("1", dither=Image.Dither.NONE).resize((14_400, 4_800))
    scan = picture(huge.tobytes(), huge.size, b"/ColorSpace/DeviceGray/BitsPerComponent 1")
    assert inkdigit.read(scan_pages([scan])).text == "4725"


def damaged_pictures():
    jpeg, packed = encoded(PAGE, "JPEG"), zlib.compress(PAGE.tobytes())
    middle = len(packed) // 2
    entries = b"/Subtype/Image/Width 600/Height 200/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/%s"
    return {
        "JPEG without its header": stream(bytes(500) + jpeg[500:], entries % b"DCTDecode"),
        "JPEG cut short": stream(jpeg[: len(jpeg) // 2], entries % b"DCTDecode"),
        "deflate cut short": stream(packed[:middle], entries % b"FlateDecode"),
        "deflate overwritten": stream(
            packed[:middle] + bytes(40) + packed[middle + 40 :], entries % b"FlateDecode"
        ),
        "missing": b"null",
    }


@pytest.mark.parametrize("damage", damaged_pictures())
def test_a_damaged_page_is_named_and_the_others_are_kept(damage):
    good, bad = picture(PAGE.tobytes(), PAGE.size), damaged_pictures()[damage]
    assert pages_and_errors(scan_pages([good, bad, good])) == (
        ["4725", "?", "4725"],
        [(2, "damaged_picture")],
    )
    with pytest.raises(inkdigit.InputError, match="damaged"):
        inkdigit.read(scan_pages([bad, bad]))


def test_a_scan_that_lacks_only_its_checksum_is_read():
    entries = (
        b"/Subtype/Image/Width 600/Height 200/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/FlateDecode"
    )
    assert inkdigit.read(scan_pages([stream(zlib.compress(PAGE.tobytes())[:-4], entries)])).text == "4725"


def test_a_page_whose_commands_are_damaged_is_not_taken_for_a_blank_one():
    contents = [
        stream(zlib.compress(b"q Q"), b"/Filter/FlateDecode"),
        stream(b"rubbish", b"/Filter/FlateDecode"),
    ]
    content = pdf_of([b"/Contents 5 0 R", b"/Contents 6 0 R"], contents)
    assert pages_and_errors(content) == (["?"], [(2, "damaged_picture")])


def test_a_tiff_keeps_its_pages_beside_one_that_is_too_large_or_cut_off():
    pages = [PAGE, Image.new("1", (9000, 9000)), PAGE]
    content = encoded(PAGE, "TIFF", save_all=True, append_images=pages[1:], compression="tiff_lzw")
    assert pages_and_errors(content) == (["4725", "?", "4725"], [(2, "image_too_large")])
    whole = document(["42", "365"], "TIFF", compression="tiff_lzw")
    assert pages_and_errors(whole[: len(whole) * 3 // 4]) == (["42", "?"], [(2, "damaged_picture")])


def test_boxes_are_in_points_whatever_the_pages_unit():
    scan = picture(PAGE.tobytes(), PAGE.size)
    plain, tenfold = (scan_pages([scan], entries=entries) for entries in (b"", b"/UserUnit 10"))
    assert Picture(tenfold).preview()[1:] == (6000, 2000)
    assert inkdigit.read(tenfold).blocks[0].box == pytest.approx(
        np.multiply(inkdigit.read(plain).blocks[0].box, 10)
    )


@pytest.mark.parametrize("kind", ["TIFF", "PNG", "JPEG", "BMP"])
def test_pixels_that_are_not_square_are_resampled_and_boxes_stay_the_inputs(kind):
    fax = encoded(PAGE.reduce((1, 2)), kind, dpi=(200, 100))
    (page,) = Picture(fax).pages()
    assert (page.grey.shape, Picture(fax).preview()[1:]) == ((200, 600), (600, 100))
    reading, square = inkdigit.read(fax), inkdigit.read(PAGE)
    assert reading.text == "4725"
    for boxed in (lambda each: each.blocks[0], lambda each: each.blocks[0].rows[0][0]):
        assert boxed(reading).box == pytest.approx(np.divide(boxed(square).box, [1, 2, 1, 2]), abs=4)


def test_a_fax_on_its_side_is_stretched_the_right_way():
    fax = encoded(PAGE.reduce((1, 2)).rotate(90, expand=True), "TIFF", dpi=(100, 200), tiffinfo={274: 6})
    assert next(Picture(fax).pages()).grey.shape == (200, 600)


def test_a_fax_that_a_program_has_resampled_is_left_alone():
    fax = Image.open(io.BytesIO(encoded(PAGE.reduce((1, 2)), "TIFF", dpi=(200, 100))))
    assert next(Picture(fax.resize((600, 200))).pages()).grey.shape == (200, 600)


@pytest.mark.parametrize("tags", [{255: 2}, {254: 4}, {}], ids=["old thumbnail", "mask", "bare mask"])
def test_a_tiffs_masks_and_thumbnails_are_no_pages(tags):
    file = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as writer:
        for image, its_tags in (PAGE, {}), (PAGE.convert("1"), tags), (page_with("365"), {}):
            image.save(writer, "TIFF", tiffinfo=its_tags)
            writer.newFrame()
    content = bytearray(file.getvalue())
    if 255 not in tags:  # Pillow cannot write a mask's photometric interpretation
        grey, mask = (struct.pack("<HHIH", 262, 3, 1, value) for value in (1, 4))
        start = content.rindex(grey)
        content[start : start + len(grey)] = mask
    assert pages_and_errors(content) == (["4725", "365"], [])


def test_each_picture_of_a_heic_file_is_a_page_and_predict_keeps_to_the_primary_one():
    heif, file = pillow_heif.from_pillow(PAGE), io.BytesIO()
    heif.add_from_pillow(page_with("7"))
    heif.save(file, primary_index=1)
    assert inkdigit.read(file.getvalue()).text == "7\n4725"
    assert inkdigit.predict(file.getvalue()).digit == 7
