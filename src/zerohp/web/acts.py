"""What a posted form does. Its `_verb` is a campaign's command, or one of the screen's own.

Fields that begin with _ are the screen's. The rest are the command's words and values.
"""

import shlex
from collections.abc import Callable
from contextlib import suppress

from msgspec import structs

from zerohp.campaign import VERBS, Campaign, Command, Stale
from zerohp.engine import read_pairs
from zerohp.errors import ZerohpError, quoted
from zerohp.web import rolling, sharing
from zerohp.web.desk import seen
from zerohp.web.forecasts import risks

Form = dict[str, str]

_WORDS = {"hit": "damage", "heal": "damage", "wait": "time", "tend": "time"}
"""The field that holds a verb's words, where that is not `words`. A card's one box serves a blow and healing."""
_MORE = "_more"


class Repeated(ZerohpError):
    def __init__(self) -> None:
        super().__init__("That had already been sent, so it was not applied again.")


def act(campaign: Campaign, form: Form) -> bool:
    """True if that leaves a roll waiting."""
    verb = form.get("_verb", "")
    if verb in _ON_THE_ROLL:
        now = rolling.waiting(campaign, campaign.screen.items())
        if now is None or now.roll.step != form.get("step"):
            raise ZerohpError("That question had already been settled, so nothing was changed.")
        _ON_THE_ROLL[verb](campaign, now, form)
    elif verb in _SETTINGS:
        _SETTINGS[verb](campaign, form)
    elif verb in VERBS:
        try:
            return carry_out(campaign, _command(verb, form), form)
        except ZerohpError as error:
            error.field = _beside(error, verb, form)
            raise
    else:
        raise ZerohpError(f"The screen cannot {quoted(verb)}. Reload the page.")
    return False


def foresee(campaign: Campaign, form: Form) -> None:
    """Weigh a wait's risks ahead of `act`, which holds the desk's lock and so would keep every other page waiting."""
    if form.get("_verb") in VERBS and form.get("_seen") == seen(campaign, campaign.revision):
        # `act` meets any refusal again, and puts it beside its field.
        with suppress(ZerohpError):
            risks(campaign, _command(form["_verb"], form))


def carry_out(campaign: Campaign, command: Command, form: Form) -> bool:
    """Apply a command at most once, and only to the campaign as its form showed it. True if it waits for dice."""
    once, revision = f"{form.get('_once', '')[:40]}.{form.get('_form', '')[:80]}", campaign.revision
    if not form.get("_once") or form.get("_seen") != seen(campaign, revision):
        # No revision is -1, so this changes nothing: it only tells a form sent twice from a stale one.
        campaign.run(command, expect=-1, once=once)
        raise Repeated
    if command.verb not in ("undo", "redo"):
        return not rolling.begin(campaign, command, once, revision)
    if campaign.screen.get(rolling.ROLL):
        raise Stale
    campaign.run(command, expect=revision, once=once)
    return False


def _command(verb: str, form: Form) -> Command:
    values = {name: text for name, text in form.items() if text and not name.startswith("_")}
    who = values.pop("who", "") or ",".join(text for name, text in form.items() if name.startswith("_who"))
    words = values.pop(_WORDS.get(verb, "words"), "")
    if verb == "heal":
        values = {}
    if verb == "hit" and "_crit" in form:
        values.setdefault("crit", "no")
    try:
        more = read_pairs(shlex.split(form.get(_MORE, "")))
    except ValueError:
        raise ZerohpError("A quote is never closed.", field=_MORE) from None
    return Command(verb, who, form.get("_words") or words, values | more)


def _beside(error: ZerohpError, verb: str, form: Form) -> str | None:
    """The field of this form that an error belongs beside."""
    if isinstance(error, Stale | Repeated) or error.field == "roll":
        return None
    if error.field in form:
        return error.field
    if _MORE in form and (error.field or form[_MORE]):
        return _MORE
    words = _WORDS.get(verb, "words")
    return words if words in form and error.field != "who" else None


def _answer(campaign: Campaign, now: rolling.Waiting, form: Form) -> None:
    if now.roll.risky:
        raise Stale
    rolling.answer(campaign, now, form.get("answer") or form.get("dice", ""), rest="rest" in form)


def _go_ahead(campaign: Campaign, now: rolling.Waiting, form: Form) -> None:
    _require_current(campaign, form)
    rolling.go_on(campaign, now.roll)


def _hand(campaign: Campaign, now: rolling.Waiting, form: Form) -> None:
    player = campaign.party().member(form["player"], "player").id if form.get("player") else 0
    about = now.question.who if now.question else ""
    rolling.keep(campaign, structs.replace(now.roll, player=player, about=about))


def _hold(campaign: Campaign, form: Form) -> None:
    if campaign.screen.get(sharing.HOLD) is None:
        sharing.hold_after(campaign, campaign.next_undo())


def _reveal(campaign: Campaign, form: Form) -> None:
    _require_current(campaign, form)
    sharing.hold_after(campaign, campaign.next_undo())


def _reveal_next(campaign: Campaign, form: Form) -> None:
    """The form names the entry, so that sending it twice does not reveal the one after."""
    entry = sharing.next_held(campaign, campaign.screen.items())
    if entry is None or str(entry.number) != form.get("_words"):
        raise ZerohpError("That result is no longer the next one held, so nothing was revealed.")
    _require_current(campaign, form)
    sharing.hold_after(campaign, entry)


def _stop_holding(campaign: Campaign, form: Form) -> None:
    _require_current(campaign, form)
    campaign.screen.update({sharing.HOLD: None})


def _link(campaign: Campaign, form: Form) -> None:
    member = campaign.party().member(form.get("_who", ""))
    sharing.new_links(campaign, [member], revoked=form["_verb"] == "revoke")


def _choose_dice(campaign: Campaign, form: Form) -> None:
    campaign.screen.update({rolling.ROLL_FOR_ME: "yes" if form.get("rolled") == "yes" else None})


def _require_current(campaign: Campaign, form: Form) -> None:
    if form.get("_seen") != seen(campaign, campaign.revision):
        raise Stale


_ON_THE_ROLL: dict[str, Callable[[Campaign, rolling.Waiting, Form], None]] = {
    "answer": _answer,
    "go-ahead": _go_ahead,
    "hand": _hand,
    "step-back": lambda campaign, now, form: rolling.step_back(campaign, now.roll),
    "cancel": lambda campaign, now, form: rolling.keep(campaign, None),
}
_SETTINGS: dict[str, Callable[[Campaign, Form], None]] = {
    "hold": _hold,
    "reveal": _reveal,
    "reveal-next": _reveal_next,
    "stop-holding": _stop_holding,
    "link": _link,
    "revoke": _link,
    "dice": _choose_dice,
}
