"""QR codes, for pages and for terminals."""

import io

from markupsafe import Markup


def qr_svg(text: str) -> Markup:
    """An `<svg>` that fills the width that CSS gives it. It is also a whole file."""
    import segno

    # Cameras need dark on light, whatever the page's theme.
    svg = segno.make(text, micro=False).svg_inline(
        dark="#000", light="#fff", omitsize=True, svgclass=None, lineclass=None, title="QR code"
    )
    return Markup(svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg" role="img"', 1))


def qr_text(text: str) -> str:
    """Half blocks with their colours set, so that it reads in a light or a dark terminal."""
    import segno

    drawing = io.StringIO()
    segno.make(text, micro=False).terminal(drawing, compact=True, border=3)
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in drawing.getvalue().splitlines())
