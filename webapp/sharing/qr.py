"""QR codes, for pages and for terminals."""

from markupsafe import Markup


def qr_svg(text: str) -> Markup:
    """An `<svg class="qr">` that fills the width that CSS gives it. It is also a whole file."""
    import segno

    # Cameras need dark on light, whatever the page's theme.
    svg = segno.make(text, micro=False).svg_inline(
        dark="#000", light="#fff", omitsize=True, svgclass="qr", lineclass=None, title="QR code"
    )
    return Markup(svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg" role="img"', 1))
