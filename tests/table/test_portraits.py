"""A portrait: from any picture to a small one, kept as an entry and shown to those who may see the sheet."""

from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from ledger.commands import pictures
from ledger.commands.verbs.portrait import Portrait
from ledger.errors import Refusal
from ledger.service import Author, Ledger
from ledger.views.sheets.portrait import portrait

ORIENTATION, MAKE = 0x0112, 0x010F


def picture(form="JPEG", size=(1200, 900), mode="RGB", color="red", **saving):
    file = BytesIO()
    Image.new(mode, size, color).save(file, form, **saving)
    return file.getvalue()


def kept(data):
    return Image.open(BytesIO(pictures.shrunk(data)))


@pytest.mark.parametrize(
    ("data", "middle"),
    [
        pytest.param(picture("JPEG"), (255, 0, 0), id="jpeg"),
        pytest.param(picture("WEBP"), (255, 0, 0), id="webp"),
        pytest.param(picture("GIF"), (255, 0, 0), id="gif"),
        pytest.param(picture("JPEG", mode="CMYK", color=(0, 255, 255, 0)), (255, 0, 0), id="for-print"),
        pytest.param(picture("PNG", mode="RGBA", color=(0, 0, 0, 0)), (255, 255, 255), id="transparent"),
        pytest.param(picture("PNG", mode="I;16", color=32768), (128, 128, 128), id="sixteen-bits"),
    ],
)
def test_any_picture_becomes_a_small_jpeg_that_looks_the_same(data, middle):
    small = kept(data)
    assert (small.format, small.size) == ("JPEG", (400, 300))
    assert small.getpixel((200, 150)) == pytest.approx(middle, abs=4)


def test_a_phones_photograph_is_turned_upright_and_tells_nothing_of_the_phone():
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, MAKE: "Ann's phone"})
    small = pictures.shrunk(picture(exif=exif, comment=b"Ann's phone"))
    assert Image.open(BytesIO(small)).size == (300, 400)
    assert b"phone" not in small


@pytest.mark.parametrize(
    ("data", "rule"),
    [
        pytest.param(b"", "not-a-picture", id="empty"),
        pytest.param(b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not-a-picture", id="svg"),
        pytest.param(picture("PNG")[:2000], "not-a-picture", id="cut-short"),
        pytest.param(picture("PNG", (6000, 6000), "1", 0), "too-large", id="too-many-pixels"),
        pytest.param(bytes(pictures.MAX_BYTES + 1), "too-large", id="too-many-bytes"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused(data, rule):
    with pytest.raises(Refusal) as raised:
        pictures.shrunk(data)
    assert raised.value.rule == rule


@pytest.fixture
def painted(cli):
    Path("mira.png").write_bytes(picture("PNG"))
    for line in ("init Vale --rules milestone", "new Mira", "portrait Mira mira.png"):
        cli(line)
    return cli


def stored(store):
    with Ledger.open(store) as ledger:
        return ledger.view(portrait, "Mira").image


def test_a_backup_keeps_it(painted):
    painted("export backup.jsonl")
    painted("--store copy.ledger import backup.jsonl")
    assert stored("copy.ledger") == stored("campaign.ledger")


def test_it_is_printed_until_it_is_removed(painted):
    def printed():
        painted("sheet Mira -o mira.pdf")
        html = painted("sheet Mira --format html").out
        return "data:image/jpeg" in html, b"DCTDecode" in Path("mira.pdf").read_bytes()

    assert printed() == (True, True)
    painted("portrait Mira --remove")
    assert printed() == (False, False)
    assert "data:image" not in painted("sheet Mira --at 3 --format html").out
    assert "[no-change]" in painted("portrait Mira --remove", 1).err
    painted("undo")
    assert printed() == (True, True)


def test_the_log_says_that_it_was_set_without_holding_the_picture(painted):
    assert len(painted("log Mira --json").out) < 3000


def test_a_missing_file_or_none_is_refused(painted):
    assert "[no-file]" in painted("portrait Mira nowhere.png", 1).err
    assert "give a picture" in painted("portrait Mira", 2).err


def test_the_picture_may_be_given_in_base64(painted):
    with Ledger.open("campaign.ledger") as ledger:
        ledger.do(Portrait(who="Mira", image=b64encode(picture(color="blue")).decode()))
    assert Image.open(BytesIO(b64decode(stored("campaign.ledger")))).getpixel((0, 0))[2] > 250


def test_a_redacted_portrait_is_withheld_from_players(start, tmp_path):
    ledger = start("freeform", "new Kit")
    (tmp_path / "face.jpg").write_bytes(picture())
    [posted] = ledger.run("portrait Kit face.jpg", folder=tmp_path).entries
    ledger.do(f"redact {posted.number}")
    player = ledger.by(Author("Ann", gm=False))
    assert ledger.view(portrait, "Kit").number == posted.number
    assert player.sheet("Kit").portrait is None
    with pytest.raises(Refusal):
        player.view(portrait, "Kit", posted.number)
