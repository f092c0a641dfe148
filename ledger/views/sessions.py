"""The sessions, with their dates and attendance."""

from pydantic import Field

from ledger.views.context import ViewContext
from ledger.views.entry import View


class SessionView(View):
    number: int
    title: str | None = None
    date: str | None = None
    game_date: str | None = None
    present: list[str] = Field(default_factory=list)
    begins: int = Field(1, description="Its first entry's number.")
    entry: int | None = Field(None, description="The entry that stands for it now: amend or undo that.")
    late: bool = Field(False, description="It was entered after the fact.")

    @property
    def name(self) -> str:
        name = f"Session {self.number}" if self.number else "Before the first session"
        return name + (f": {self.title}" if self.title else "")

    @property
    def heading(self) -> str:
        days = ", ".join(day for day in (self.date, self.game_date) if day)
        return self.name + (f" ({days})" if days else "")


def session_view(context: ViewContext, number: int) -> SessionView:
    if not 0 < number <= len(context.campaign.sessions):
        return SessionView(number=number)
    session = context.campaign.sessions[number - 1]
    said = session.event.model_dump(include={"title", "date", "game_date"})
    present = [context.presenter.name(who) for who in session.event.present or ()]
    return SessionView(
        number=number, present=present, begins=session.begins, entry=session.entry, late=session.late, **said
    )


def sessions(context: ViewContext) -> list[SessionView]:
    return [session_view(context, number) for number in range(len(context.campaign.sessions) + 1)]
