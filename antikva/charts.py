"""A chart with its figures as a table and as CSV. `projects/chart.html` draws it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.http import Http404, HttpResponse

from antikva import downloads
from normalizer.formats import sheets


class Link(NamedTuple):
    """A cell that leads somewhere in the table, and is plain text elsewhere."""

    text: str
    url: str

    def __str__(self) -> str:
        return self.text


Cell = sheets.Cell | Link


@dataclass(frozen=True)
class Chart:
    # Its id on the page, and the value of `?csv=`.
    name: str
    title: str
    columns: Sequence[str]
    # The first column labels the chart's axis. None is a gap.
    rows: Sequence[Sequence[Cell]]
    # The columns to draw; by default all but the first.
    series: Sequence[int] = ()
    kind: Literal["columns", "bars", "line"] = "columns"
    stacked: bool = False
    # Follows each number on the axis, such as "%".
    unit: str = ""
    note: str = ""
    # The table and the CSV file have all the rows.
    rows_drawn: int | None = None
    table_is_open: bool = False

    def drawing(self) -> dict[str, object]:
        rows = self.rows[: self.rows_drawn]
        return {
            "kind": self.kind,
            "stacked": self.stacked,
            "unit": self.unit,
            "labels": [str(row[0]) for row in rows],
            "links": [row[0].url if isinstance(row[0], Link) else None for row in rows],
            "series": [
                {"label": str(self.columns[at]), "data": [row[at] for row in rows]}
                for at in self.series or range(1, len(self.columns))
            ],
        }

    def is_cut(self) -> bool:
        return self.rows_drawn is not None and len(self.rows) > self.rows_drawn

    def holds_numbers(self) -> list[bool]:
        places = range(len(self.columns))
        return [at > 0 and any(isinstance(r[at], int | float) for r in self.rows) for at in places]

    def headings(self) -> Iterable[tuple[str, bool]]:
        return zip(self.columns, self.holds_numbers(), strict=True)

    def csv(self) -> HttpResponse:
        rows = [[str(c) if isinstance(c, Link) else c for c in row] for row in self.rows]
        data = sheets.write_csv([list(map(str, self.columns)), *rows])
        return downloads.attachment(data, str(self.title), "csv")


def download(charts: Iterable[Chart], name: str) -> HttpResponse:
    for chart in charts:
        if chart.name == name:
            return chart.csv()
    raise Http404
