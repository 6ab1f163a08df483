"""Who may do what.

Guard a view with `@owner_only`, or a blueprint with `routes.before_request(require_owner)`.
Both also refuse forged requests, so a form needs `{{ forgery_field() }}` from
`parts/controls.html`, and a script uses `send` from `js/net/http.js`. Other routes that change
something call `refuse_forgery`.
"""

from webapp.access.owner import (
    install,
    is_owner,
    owner_only,
    refuse_forgery,
    require_owner,
    sign_in_link,
)

__all__ = ["install", "is_owner", "owner_only", "refuse_forgery", "require_owner", "sign_in_link"]
