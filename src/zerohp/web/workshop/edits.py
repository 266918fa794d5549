"""The changes that the editor's forms make. Each alters a manuscript, or refuses beside a field."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from zerohp.errors import ZerohpError, quoted
from zerohp.exchange.model import MAX_ROW_TEXT, table_key
from zerohp.formula import parse, parse_range, parse_template
from zerohp.web.workshop.drafts import Draft
from zerohp.web.workshop.effect_forms import step_from
from zerohp.web.workshop.manuscript import Line, with_step
from zerohp.web.workshop.proofs import Proofs
from zerohp.web.workshop.shelf import blamed_on

Form = Mapping[str, str]
LONGEST_NAME = 100


class Edited(NamedTuple):
    draft: Draft
    at: str = ""
    """The row to come back to."""


def name_in(form: Form, field: str = "name") -> str:
    name = " ".join(form.get(field, "").split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise ZerohpError(f"Give a name of 1 to {LONGEST_NAME} characters.", field=field)
    return name


def _written(draft: Draft, proofs: Proofs, at: str = "") -> Edited:
    return Edited(draft.changed(str(proofs.manuscript)), at)


def _unless_it_breaks(edited: Edited, proofs: Proofs, field: str | None = None) -> Edited:
    """A gap between rows can be a step on the way to something. A step that cannot be played never is."""
    before = {finding.message for finding in proofs.findings}
    new = [each.message for each in Proofs(edited.draft.text).findings if each.stops_play]
    if new := [message for message in new if message not in before]:
        raise ZerohpError(f"That was not added. {new[0]}", field=field)
    return edited


def _accept(draft: Draft, proofs: Proofs, form: Form) -> Edited:
    """Only suggestions that the page showed are named in its form."""
    wanted, at = form.get("which", "").split(), ""
    lines = proofs.page(proofs.page_of(form.get("row", "")))
    offers = proofs.offers(lines, draft.dismissed)
    for line in lines:
        for offer in (offer for offer in offers[line.at] if offer.id in wanted):
            line, at = with_step(line, offer.step, offer.start), at or line.at
            proofs.manuscript.rewrite(line)
    return _unless_it_breaks(_written(draft, proofs, at), proofs)


def _dismiss(draft: Draft, proofs: Proofs, form: Form) -> Edited:
    line = proofs.manuscript.line(form.get("row", ""))
    offered = [offer.id for offer in proofs.offers([line], draft.dismissed)[line.at]]
    return Edited(draft.changed(draft.text, tuple(id for id in offered if id == form.get("which"))), line.at)


def _add_effect(draft: Draft, proofs: Proofs, form: Form) -> Edited:
    line = proofs.manuscript.line(form.get("row", ""))
    proofs.manuscript.rewrite(with_step(line, step_from(form, proofs.rules)))
    field = {"condition": "called", "roll": "onto"}.get(form["effect"])
    return _unless_it_breaks(_written(draft, proofs, line.at), proofs, field)


def _remove_effect(draft: Draft, proofs: Proofs, form: Form) -> Edited:
    line = proofs.manuscript.line(form.get("row", ""))
    kept = [step for number, step in enumerate(line.steps) if str(number) != form.get("which")]
    proofs.manuscript.rewrite(line._replace(steps=kept))
    return _written(draft, proofs, line.at)


def _put_row(draft: Draft, proofs: Proofs, form: Form) -> Edited:
    """Change the row named, or with only a table named, add one."""
    manuscript = proofs.manuscript
    old = manuscript.line(form["row"]) if form.get("row") else None
    table = manuscript.table(str(old.table) if old else form.get("table", ""))
    with blamed_on("totals"):
        totals = str(parse_range(form.get("totals", "")))
    name, text = (" ".join(form.get(field, "").split()) for field in ("title", "text"))
    with blamed_on("text"):
        if not 0 < len(name + text) <= MAX_ROW_TEXT:
            raise ZerohpError(f"Give the row a name or some text, up to {MAX_ROW_TEXT:,} characters.")
        parse_template(text)
    row = manuscript.place(table, totals, old.totals if old else "")
    line = Line(table.number, row, totals, name, text, old.steps if old else [], range(0))
    manuscript.rewrite(line)
    return _written(draft, proofs, line.at)


def _remove_row(draft: Draft, proofs: Proofs, form: Form) -> Edited:
    line = proofs.manuscript.line(form.get("row", ""))
    del proofs.manuscript.fields(proofs.manuscript.table(str(line.table)))["rows"][line.totals]
    return _written(draft, proofs, f"{line.table}-{max(0, line.row - 1)}")


def _put_table(draft: Draft, proofs: Proofs, form: Form) -> Edited:
    manuscript, name, dice = proofs.manuscript, name_in(form, "heading"), form.get("roll", "")
    with blamed_on("roll"):
        parse(dice)
    if form.get("table"):
        table = manuscript.table(form["table"])
        manuscript.fields(table).update(name=name, dice=dice)
        return _written(draft, proofs, f"{table.number}-0")
    if (key := table_key(name)) in (*proofs.rules.tables, *(table.key for table in manuscript.tables)):
        raise ZerohpError(f"There is a table called {quoted(name)} already.", field="heading")
    manuscript.add_table(key, {"name": name, "dice": dice, "rows": {"any": "No result"}})
    return _written(draft, proofs, f"{len(manuscript.top['tables']) - 1}-0")


def _remove_table(draft: Draft, proofs: Proofs, form: Form) -> Edited:
    del proofs.manuscript.top["tables"][proofs.manuscript.table(form.get("table", "")).key]
    return _written(draft, proofs)


def _put_source(draft: Draft, proofs: Proofs, form: Form) -> Edited:
    text = form.get("source", "").replace("\r\n", "\n") + "\n"
    with blamed_on("source"):
        Proofs(text)
    return Edited(draft.changed(text))


EDITS: dict[str, Callable[[Draft, Proofs, Form], Edited]] = {
    "accept": _accept,
    "dismiss": _dismiss,
    "add-effect": _add_effect,
    "remove-effect": _remove_effect,
    "put-row": _put_row,
    "remove-row": _remove_row,
    "put-table": _put_table,
    "remove-table": _remove_table,
    "put-source": _put_source,
    "undo": lambda draft, proofs, form: Edited(draft.undone()),
}
