"""An evening's or a season's standings, as a table."""

from client.ui.screen.lines import Block, Span, wrap
from client.ui.view import TallyTable
from client.ui.words.tally import as_columns, as_sentences
from protocol.support.text import cells


def tally_table(table: TallyTable, width: int) -> Block:
    """Draw the table with its payments and notes. In a narrow window its rows are sentences."""
    headings, *rows = as_columns(table)
    if max(map(cells, (headings, *rows))) > width:
        return [line for text in as_sentences(table) for line in wrap(text, width, hang=2)]
    block = [*wrap(table.title, width, "strong"), [Span(headings, "dim")]]
    for text, row in zip(rows, table.rows, strict=True):
        block.append([Span(text, "strong" if row.you else "")])
    for payment in table.payments:
        block += wrap(payment, width, "good", hang=2)
    for note in table.notes:
        block += wrap(note, width, "dim", hang=2)
    return block
