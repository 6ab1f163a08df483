"""How other devices reach this server."""

from webapp.sharing.links import PublicUrl, public_url
from webapp.sharing.qr import qr_svg

__all__ = ["PublicUrl", "public_url", "qr_svg"]
