"""The pages that need no campaign: the rules, the odds, a quick roll and the table editor."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
