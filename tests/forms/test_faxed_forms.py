import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import inkdigit


@pytest.mark.parametrize("form_squash", [1, 2])
def test_a_forms_corners_and_boxes_are_in_a_faxs_own_pixels(tmp_path, form_squash):
    page, rng = Image.new("L", (800, 1000), 255), np.random.default_rng(0)
    pen = ImageDraw.Draw(page)
    for top in [*range(40, 400, 50), *range(600, 960, 50)]:
        pen.text((40, top), "".join(rng.choice(list("ABEGKMRSaegkms  "), 34)), 0, ImageFont.load_default(32))
    pen.text((400, 500), "4725", 0, ImageFont.load_default(56), "mm")
    for name, squash in ("form.tif", form_squash), ("fax.tif", 2):
        page.reduce((1, squash)).save(tmp_path / name, dpi=(200, 200 / squash))
    corners = [[x, y / form_squash] for x, y in [(300, 450), (500, 450), (500, 550), (300, 550)]]
    form = {
        "picture": tmp_path / "form.tif",
        "fields": [{"name": "a", "corners": corners, "kind": "integer"}],
    }
    field = inkdigit.read_forms(tmp_path / "fax.tif", form).records[0].fields["a"]
    assert field.value == 4725
    assert field.box == pytest.approx([300, 225, 200, 50], abs=3)
