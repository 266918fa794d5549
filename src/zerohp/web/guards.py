"""Who may ask for what. Every path is the referee's unless it is listed as open."""

from collections.abc import Collection
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zerohp.exchange import MAX_BYTES
from zerohp.web.pages import refusal

LARGEST_FORM = 100_000
LARGEST_UPLOAD = MAX_BYTES + LARGEST_FORM
UPLOADS = ("/tables/", "/start/", "/campaign/upload/")
OPEN = ("/static/", "/p/", "/favicon.ico")
"""A player's path holds a secret of its own."""
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_A_YEAR = 365 * 86_400
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    """`hosts` are the names of this machine, beside loopback and the address that a request came to."""

    def __init__(self, app: ASGIApp, key: str, hosts: Collection[str] = ()) -> None:
        self.app = app
        self.key = key
        self.hosts = {*LOOPBACK, *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        path: str = scope["path"]
        # Cookies are shared by every port of a host, so two servers need two names.
        cookie = f"zerohp-{scope['server'][1]}"
        key_given = self._is_key(request.query_params.get("key"))
        request.state.referee = key_given or self._is_key(request.cookies.get(cookie))

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if path.startswith("/static/") else "no-store")
                if key_given:
                    headers.append(
                        "Set-Cookie", f"{cookie}={self.key}; Path=/; Max-Age={_A_YEAR}; HttpOnly; SameSite=Lax"
                    )
            await send(message)

        limit = LARGEST_UPLOAD if f"{path}/".startswith(UPLOADS) else LARGEST_FORM
        await (self._refusal(request, limit) or RequestBodyLimitMiddleware(self.app, limit))(
            scope, receive, send_guarded
        )

    def _is_key(self, given: str | None) -> bool:
        return given is not None and compare_digest(given.encode(errors="replace"), self.key.encode())

    def _refusal(self, request: Request, limit: int) -> Response | None:
        host = request.headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name not in self.hosts and name != request.scope["server"][0]:
            return refusal(400, "Not this address", "Use the address that zerohp serve printed.")
        if request.method not in ("GET", "HEAD") and _is_cross_site(request, host):
            return refusal(403, "Sent from another site", "Only zerohp's own pages can change the campaign.")
        if not request.state.referee and not request.scope["path"].startswith(OPEN):
            mend = "Open the whole address that zerohp serve printed, key included. Players need their own link."
            return refusal(403, "This side of the screen is the referee's", mend)
        if int(request.headers.get("content-length", 0)) > limit:
            most = f"{MAX_BYTES // 10**6} MB" if limit == LARGEST_UPLOAD else f"{limit // 1000} kB"
            return refusal(413, "That is too large", f"The limit is {most}. Nothing was changed.")
        return None


def _is_cross_site(request: Request, host: str) -> bool:
    """Browsers say where a post came from. A script says nothing, and still needs the key."""
    if request.headers.get("sec-fetch-site", "same-origin") not in ("same-origin", "none"):
        return True
    return request.headers.get("origin", f"http://{host}").lower() != f"http://{host}"
