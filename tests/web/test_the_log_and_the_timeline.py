"""The Log, the Timeline, the Audit and the stream, where the books were kept late and corrected."""

import asyncio
import html
import re

from ledger.access import MemberAccess
from ledger.web.api import stream


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


def late_award(served):
    served.ledger.run("session Two\naward Mira 20\naward Mira 2 --for s1")


def test_the_timeline_and_its_charts_obey_one_switch(served):
    late_award(served)
    for seen, points, said in (("0", "7", "the table saw"), ("1", "5", "have since changed")):
        page = served.browser("Ann").get(f"{served.home}/timeline?who=Mira&at=s1&trait=points&seen={seen}")
        assert re.findall(r"<title>Mira: (\d+)", page.text) == [points]
        assert re.findall(r'data-key="points"[^>]*>(\d+)', page.text) == [points]
        assert said in words(page)


def test_a_step_that_was_drawn_before_shows_what_has_been_booked_into_it_since(served):
    gm, address = served.browser("GM"), f"{served.home}/timeline?who=Mira&at=s1"
    served.ledger.do("session Two")
    for line, points in (("award Mira 20", "5"), ("award Mira 2 --for s1", "7"), ("undo", "5")):
        served.ledger.do(line)
        assert re.findall(r'data-key="points"[^>]*>(\d+)', gm.get(address).text) == [points]


def test_on_the_timeline_a_bare_number_is_a_session_and_a_page_is_kept(served):
    served.ledger.run("\n".join(["session Two", *(f"new Extra{n}" for n in range(13))]))
    page = served.browser("GM").get(f"{served.home}/timeline?at=2&page=2")
    assert "Session 2 of 2" in words(page)
    assert '<input type="hidden" name="page" value="2">' in page.text


def test_a_filter_covers_every_name_that_it_fits_and_so_does_its_csv(served):
    served.ledger.run("\n".join(f"new Extra{n}" for n in range(40)))
    gm = served.browser("GM")
    for who, count in (("extra", 40), ("nobody", 0)):
        page = gm.get(f"{served.home}/log?who={who}")
        [link] = re.findall(r'href="([^"]*log\.csv[^"]*)"', page.text)
        assert len(re.findall(r'id="entry-', page.text)) == len(gm.get(link).text.splitlines()) - 1 == count


def test_any_undo_is_taken_back_as_one_act_from_its_row_or_from_what_it_took(served):
    [award] = served.ledger.do("award Mira 1").entries
    served.ledger.run("raise Mira lore=3\nspend Mira 3 points")
    [undo] = served.ledger.do(f"undo {award.number} --cascade").entries
    page = served.browser("GM").get(f"{served.home}/log?seen=1").text
    assert re.findall(r"verb=redo&amp;entries=(\d+)", page) == [str(undo.number)] * 3


def test_the_audit_page_says_what_the_command_says(served):
    served.ledger.run("raise Mira lore=3\nspend Mira 2 points")
    [award] = served.ledger.log("Mira", kind="award")
    served.ledger.do(f"amend {award.number} award Mira 4 --keep")
    audit, page = served.ledger.audit(), words(served.browser("GM").get(f"{served.home}/desk/audit"))
    assert audit.exceptions[0].kind == "kept"
    for said in (audit.verdict, *(one.words for one in audit.exceptions), *(x.title for x in audit.sections)):
        assert said in page


def test_the_api_goes_by_number_unless_the_story_is_asked_for(served):
    late_award(served)
    gm, address = served.client("GM"), f"{served.api}/log?who=Mira&kind=award&limit=1"

    def pages(order, given, taken):
        page = gm.get(f"{address}&order={order}").json()
        yield page["entries"][0]["balances"][0]["value"]
        while page[taken]:
            page = gm.get(f"{address}&order={order}&{given}={page[taken]}").json()
            yield page["entries"][0]["balances"][0]["value"]

    assert list(pages("number", "since", "next")) == [5, 25, 27]
    assert list(pages("story", "cursor", "cursor")) == [5, 7, 27]


def test_streams_share_one_reading_but_never_a_secret(served, monkeypatch):
    shared, readings, read = served.app.state.directory.shared(served.id), [], stream._batch
    monkeypatch.setattr(stream, "_batch", lambda *asked: readings.append(asked) or read(*asked))

    async def heard(names, since):
        feed, membership = stream.Feed(), shared.memberships.read()
        members = [MemberAccess.taken(shared, membership, served.tokens[name]) for name in names]
        return await asyncio.gather(*(feed.batch(member, shared.revision(), since) for member in members))

    [award] = served.ledger.do("award Mira 1").entries
    assert len(set(asyncio.run(heard(["Ann", "Bo"] * 50, award.number - 1)))) == len(readings) == 1

    served.do("Ann", 'note "I am the spy" --secret').raise_for_status()
    batches = asyncio.run(heard(["Ann", "Bo", "GM"], award.number))
    assert [b"spy" in batch.events for batch in batches] == [True, False, True]
