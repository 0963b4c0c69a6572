"""The tables that the benchmark prints: each figure, with its limit and its aim."""

from typing import NamedTuple

from host_sim.bench.lockstep import Metrics


class Row(NamedTuple):
    """One row of a table of results, with the limit and the aim that its figure is held to."""

    label: str
    cell: str  # a format string, whose fields are the names of metrics
    must: str = ""
    aim: str = ""
    baseline: str = ""  # a format string too, shown in brackets


CONSOLE = (
    Row(
        "Cursor move in a menu, median",
        "{menu:.1f} ms",
        "4.5 ms",
        "3.5 ms",
        "{baseline_menu:.1f} ms",
    ),
    Row("Start-up, to the list of games", "{launcher:.0f} ms"),
    Row("Start-up, to the response to a first press", "{boot:.0f} ms", "280 ms", "200 ms"),
    Row("Idle: processor busy", "{idle_busy:.2f}%", "0.2%", "0.1%"),
    Row("Idle: bytes sent to the display", "{idle_bytes} B", "0 B"),
    Row("Idle: reads of the display's status per second", "{idle_reads:.1f}"),
    Row("Peak heap use, in English", "{peak_en:.1f} KB", "125 KB", "110 KB"),
    Row("Peak heap use, in Japanese", "{peak_ja:.1f} KB", "125 KB", "110 KB"),
    Row(
        "Allocated while idle or moving the cursor: English, Japanese",
        "{allocated_en} B, {allocated_ja} B",
        "0 B",
    ),
    Row(
        "Sent by `tefuda flash`: first install, repeated install",
        "{flash_first:.0f} KB, {flash_again:.0f} KB",
    ),
    Row("First install: processor time, blocks erased", "{flash_seconds:.0f} s, {flash_erases}"),
    Row(
        "Start-up to the list of games, after `tefuda flash`",
        "{flash_launcher:.0f} ms",
        "280 ms",
        "200 ms",
    ),
)
# With Tefuda frozen into the image, some rows have tighter limits and aims.
_FROZEN_LIMITS = {
    "{boot:.0f} ms": ("150 ms", "100 ms"),
    "{peak_en:.1f} KB": ("50 KB", "40 KB"),
    "{peak_ja:.1f} KB": ("50 KB", "40 KB"),
}
FROZEN = tuple(
    Row(row.label, row.cell, *_FROZEN_LIMITS[row.cell]) if row.cell in _FROZEN_LIMITS else row
    for row in CONSOLE
)
GAME = (
    Row(
        "Cursor move, median",
        "{cursor:.1f} ms",
        "3.5 ms in the first game",
        "2.5 ms",
        "{baseline_cursor:.1f} ms",
    ),
    Row("Cursor move, 95th percentile", "{cursor_95:.1f} ms", "6 ms", "3.5 ms"),
    Row(
        "Most bytes sent for a cursor move",
        "{cursor_bytes} B",
        "200 B",
        "",
        "{baseline_cursor_bytes} B",
    ),
    Row(
        "Opening the pause menu: first time, median",
        "{pause_first:.0f}, {pause:.0f} ms",
        "",
        "60 ms",
    ),
    Row("Starting a match", "{start:.0f} ms", "250 ms", "150 ms"),
    Row(
        "Making a move, with its save: median, longest",
        "{move:.0f}, {move_most:.0f} ms",
        "",
        "20 ms",
    ),
    Row("The save alone: median, longest", "{save:.0f}, {save_most:.0f} ms"),
    Row(
        "Longest wait before a press is read, not counting saves and loading",
        "{unnoticed:.1f} ms",
        "30 ms",
        "10 ms",
        "{baseline_unnoticed:.1f} ms",
    ),
    Row("Card animation, frames per second", "{frames:.0f}", "60", "", "{baseline_frames:.0f}"),
    Row("Smallest heap tried that fits a match", "{heap} KB", "139 KB", "125 KB"),
    Row("Sharp's decisions in one match", "{decisions}"),
    Row("Thinking time, 99th percentile", "{decision_99:.0f} ms", "700 ms"),
    Row("Thinking time, longest", "{decision_most:.0f} ms"),
    Row("Saves in that match", "{saves}"),
    Row("Blocks erased in that match", "{erases}"),
    Row("Size of a match's state", "{state} B", "96 B"),
)
LINK = (
    Row(
        "A move, until it shows on the other console: median, longest",
        "{link_move:.0f}, {link_move_most:.0f} ms",
        "150 ms",
        "80 ms",
    ),
    Row("Moves timed", "{link_moves}"),
    Row("Cursor move while linked, median", "{link_cursor:.1f} ms", "3.5 ms in the first game"),
    Row("Cursor move while linked, 95th percentile", "{link_cursor_95:.1f} ms", "6 ms"),
    Row("Allocated while idle or moving the cursor", "{link_allocated} B", "0 B"),
    Row("Peak heap use", "{link_peak:.1f} KB", "135 KB", "120 KB"),
)
COLOUR_CONSOLE = (
    Row("Start-up, to the response to a first press", "{lcd_boot:.0f} ms"),
    Row("Peak heap use, above the default board's", "{lcd_more_heap:.1f} KB", "16 KB"),
    Row("Allocated while idle or moving the cursor", "{lcd_allocated_en} B", "0 B"),
)
COLOUR_GAME = (
    Row("In colour: cursor move, median", "{lcd_cursor:.1f} ms", "6 ms", "4 ms"),
    Row("Cursor move, 95th percentile", "{lcd_cursor_95:.1f} ms"),
    Row(
        "A whole screen: the pause menu, the table", "{lcd_pause:.0f}, {lcd_table:.0f} ms", "80 ms"
    ),
    Row("Card animation, frames per second", "{lcd_frames:.0f}", "45", "60"),
    Row("Longest wait before a press is read", "{lcd_unnoticed:.1f} ms"),
)
PICO_2 = (Row("On a Pico 2, which is not timed: keys pressed", "{pico_2_keys}"),)


def _formatted(form: str, metrics: Metrics) -> str:
    try:
        return form.format_map(metrics)
    except KeyError:  # its trial was not run, or found nothing
        return ""


def _cell(row: Row, metrics: Metrics) -> str:
    baseline = _formatted(row.baseline, metrics)
    return f"{_formatted(row.cell, metrics)} {f'({baseline})' if baseline else ''}".strip()


def markdown(rows: tuple[Row, ...], columns: dict[str, Metrics]) -> str:
    """Rows that have no figure are left out, and a table with no rows is empty."""
    lines = []
    for row in rows:
        cells = [_cell(row, metrics) for metrics in columns.values()]
        if any(cells):
            lines.append([row.label, *(cell or "none" for cell in cells), row.must, row.aim])
    heading = [["", *columns, "Must", "Aim"], ["---"] * (len(columns) + 3)]
    return "".join(f"| {' | '.join(line)} |\n" for line in heading + lines) if lines else ""
