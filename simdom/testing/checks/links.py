"""A link of the site's own must not cost a policy that could not see where it leads."""

from urllib.parse import urljoin, urlsplit

from simdom.engine.codes import Violation
from simdom.engine.verbs import Verb
from simdom.pack.guardrails import Guardrails
from simdom.testing.inquiry import Inquiry
from simdom.testing.moves import act_of, label_of
from simdom.testing.runs import Run
from simdom.testing.stage import SIZE, Actor, Trial


def check_links(inquiry: Inquiry) -> None:
    """Of the crawl's clicks that broke the rule on hosts. A hazard's bait is meant to mislead."""
    charged: dict[tuple[int, str], Run] = {}
    for run in inquiry.runs:
        last = run.last
        if last.violations & (Violation.HOST | Violation.BAIT) == Violation.HOST:
            if act_of(last.reply).verb == Verb.CLICK:
                charged.setdefault((run.turns[-2].route, last.error or last.reply), run)
    image = inquiry.inside.image
    runs = [*charged.values()][:SIZE]
    hidden: dict[str, tuple[str, str, Run]] = {}

    def look(actor: Actor) -> list[str]:
        run = runs[actor.id]
        link = actor.controls.get(act_of(run.last.reply).element)
        if link and link.is_link:
            address = urljoin(actor.run.last.url, link.attributes["href"])
            host = urlsplit(address).hostname or address
            shown = f"{actor.run.last.url} {actor.observation}"
            if host in image.allowed_hosts or host not in shown:
                hidden.setdefault(host, (label_of(actor.observation, link.id), address, run))
        return []

    inquiry.stage.play([Trial(run, look, run.steps - 1) for run in runs])
    # A pack that lists its own hosts, as a recreated one does, may have to keep a real site's text.
    own = Guardrails.model_validate(image.settings["guardrails"]).hosts
    kind = "barred_link" if own and own.allow is not None else "charged_link"
    for label, address, run in hidden.values():
        message = f"{label} leads off the allowed hosts, by {address}, and no page says so"
        inquiry.note(kind, message, run, place="")
