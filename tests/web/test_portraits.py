"""Portraits through the server: uploaded by their player, cached, and as private as their sheet."""

import os
from io import BytesIO

import pytest
from PIL import Image

from tests.table.test_portraits import picture


@pytest.fixture
def address_of(served):
    return f"{served.api}/characters/Mira/portrait"


def test_a_player_uploads_their_own_and_nobody_elses(served, address_of):
    assert served.client("Bo").put(address_of, content=picture()).status_code == 403
    assert served.client("Ann").put(address_of, content=picture()).status_code == 200
    shown = served.client("Bo").get(address_of)
    assert (shown.headers["content-type"], Image.open(BytesIO(shown.content)).size) == (
        "image/jpeg",
        (400, 300),
    )
    assert served.client("Ann").delete(address_of).status_code == 200
    assert served.client("Ann").get(address_of).status_code == 404


def test_one_asked_for_by_number_is_cached_for_good(served, address_of):
    gm = served.client("GM")
    gm.put(address_of, content=picture())
    number = served.ledger.sheet("Mira").portrait
    assert "immutable" in gm.get(address_of, params={"v": number}).headers["cache-control"]
    tag = gm.get(address_of).headers["etag"]
    assert gm.get(address_of, headers={"If-None-Match": tag}).status_code == 304
    gm.put(address_of, content=picture(color="blue"))
    assert gm.get(address_of, headers={"If-None-Match": tag}).status_code == 200


def test_a_private_sheets_portrait_is_private(served, address_of):
    served.client("GM").put(address_of, content=picture())
    served.client("GM").put(f"{served.api}/characters/Tam/portrait", content=picture())
    served.client("GM").patch(f"{served.api}/settings", json={"private_sheets": True}).raise_for_status()
    mira, bo = served.ledger.sheet("Mira"), served.browser("Bo")
    assert served.client("Bo").get(address_of).status_code == 403
    assert bo.get(f"{served.home}/characters/{mira.id}/portrait").status_code == 403
    assert bo.get(f"{served.home}/characters/Tam/portrait", params={"v": mira.portrait}).status_code == 404


def test_the_page_takes_a_photograph_of_several_megabytes(served):
    photograph, ann = BytesIO(), served.browser("Ann")
    Image.frombytes("RGB", (1000, 800), os.urandom(2_400_000)).save(photograph, "PNG")
    address = f"{served.home}/characters/Mira/portrait"
    assert ann.post(address, files={"file": ("me.png", photograph.getvalue())}).status_code == 200
    assert len(ann.get(address).content) < 150_000
    assert "Remove the portrait" in ann.get(f"{address}/form").text
    assert ann.post(address, data={"remove": "yes"}).status_code == 200
    assert served.ledger.sheet("Mira").portrait is None


def test_a_typed_line_never_names_a_file_on_the_server(served, tmp_path):
    (tmp_path / "mira.jpg").write_bytes(picture())
    assert served.do("GM", f"portrait Mira {tmp_path / 'mira.jpg'}").status_code == 400
