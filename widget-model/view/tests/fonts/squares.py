"""Writes Squares.ttf, the font that tests bundle. It needs fontTools."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

GEORGIAN_AN: int = 0x10D0
SNOWMAN: int = 0x2603


def main() -> None:
    square = TTGlyphPen(None)
    square.moveTo((100, 0))
    for corner in [(100, 600), (700, 600), (700, 0)]:
        square.lineTo(corner)
    square.closePath()

    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder([".notdef", "square"])
    font.setupCharacterMap({GEORGIAN_AN: "square", SNOWMAN: "square"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": square.glyph()})
    font.setupHorizontalMetrics({".notdef": (800, 0), "square": (800, 100)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Squares", "styleName": "Regular", "psName": "Squares"})
    font.setupOS2()
    font.setupPost()
    font.save(Path(__file__).with_name("Squares.ttf"))


main()
