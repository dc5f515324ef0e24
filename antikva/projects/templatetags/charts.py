from django import template
from django.utils.formats import get_format
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from antikva.charts import Cell, Chart, Link

register = template.Library()


@register.filter
def table_rows(chart: Chart) -> SafeString:
    """A template's loop takes ten times as long, and a dashboard has thousands of cells."""
    point = get_format("DECIMAL_SEPARATOR")

    def shown(cell: Cell) -> str:
        if isinstance(cell, Link):
            return format_html('<a href="{}">{}</a>', cell.url, cell.text)
        if isinstance(cell, int | float):
            return str(cell).replace(".", point)
        return "–" if cell is None else conditional_escape(cell)

    openings = [
        '<td class="number">' if is_number else "<td>" for is_number in chart.holds_numbers()
    ]
    rows = (
        "".join(f"{opening}{shown(cell)}</td>" for opening, cell in zip(openings, row, strict=True))
        for row in chart.rows
    )
    return mark_safe("".join(f"<tr>{row}</tr>" for row in rows))
