"""Amounts as a grid shows them, and units as a checklist or a field names them."""

from tui_assistant.evidence.numbers import Figure, figures

SPANS_OF_TIME = ("second", "minute", "hour", "day", "week", "month", "year")
# Units that measure the same thing, so that a bare number in one could be taken for another.
MEASURES = (
    (*SPANS_OF_TIME, "working day"),
    ("mm", "cm", "m", "km", "inch", "foot", "mile"),
    ("m2", "km2"),
    ("mg", "g", "kg", "pound", "ounce", "tonne"),
    ("ml", "litre"),
    ("kW", "MW", "GW"),
    ("kWh", "MWh", "GWh", "TWh"),
    ("MB", "GB", "TB"),
    ("%", "points", "basis points"),
    ("°C", "°F"),
)


def amount_text(figure: Figure) -> str:
    """With the scale and unit of the document, which the model may have left out."""
    plural = "s" if figure.unit.endswith(SPANS_OF_TIME) and figure.value != 1 else ""
    parts = (f"{figure.value.normalize():f}", figure.currency, figure.unit + plural)
    return " ".join(filter(None, parts))


def parse_unit(unit: str) -> Figure | None:
    """Two of the unit, which is how the number reader is made to name it. It may be empty."""
    two = f"2 {unit.strip()}".strip()
    return next((f for f in figures(two) if f.end == len(two)), None)
