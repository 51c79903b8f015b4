"""One part of the page."""

from typing import NamedTuple

from secondmark.reports.page.markup import Html, tag


class Section(NamedTuple):
    anchor: str
    title: str
    lead: str
    body: Html

    def html(self) -> Html:
        return tag("section", tag("h2", self.title), self.lead and tag("p.lead", self.lead), self.body, id=self.anchor)
