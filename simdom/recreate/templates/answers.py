"""What a page shows only in answer to a post: messages, complaints and the values sent."""

from collections import defaultdict

from simdom.recreate.entities.site import Site
from simdom.recreate.evidence.visits import Post
from simdom.recreate.output.codes import literal
from simdom.recreate.templates.slots import Place, Scope, Slot, constant, expression, operand
from simdom.recreate.templates.terms import Terms

_MISSING = object()


class Answers:
    def __init__(self, site: Site, terms: Terms, scope: Scope) -> None:
        self._site, self._terms, self._scope = site, terms, scope
        self._landings = [place for place in scope.places if place.visit.landing]
        self._posts = {place.visit.landing for place in self._landings}
        plain = [place for place in scope.places if not place.visit.landing]
        by_visit = {place.visit: place for place in scope.places}
        by_state = {(place.address, place.visit.step): place for place in plain}
        self._usual: dict[Place, Place | None] = {}  # the same page, as it is without the post
        for place in self._landings:
            visit = place.visit
            while visit in scope.kind.stays and visit.landing and visit.landing.source:
                visit = visit.landing.source
            is_back = visit is not place.visit
            self._usual[place] = (
                by_visit.get(visit) if is_back else by_state.get((place.address, visit.step))
            )

    def _is_refusal(self, place: Place) -> bool:
        post = place.visit.landing
        action = self._site.actions.get(post) if post else None
        return bool(action and action.effect == "refused" and place.visit.exchange.method != "GET")

    def _echoes(self, slot: Slot, place: Place) -> bool:
        """Whether it is a field of the form that came back."""
        form = place.visit.landing and place.visit.landing.form
        is_its = bool(slot.control and form and slot.control[0] in form.fields)
        return is_its and not slot.is_hidden and self._is_refusal(place)

    def set_aside(self, slot: Slot) -> None:
        for place in (place for place in self._landings if place in slot.values):
            usual, value = self._usual[place], slot.values[place]
            differs = bool(usual) and slot.values.get(usual, _MISSING) != value  # type: ignore[arg-type]
            if slot.role == "flag" and slot.is_notice:
                is_answer = value
            else:
                is_answer = slot.is_notice or differs or self._echoes(slot, place)
            if is_answer:
                slot.answers[place] = slot.values.pop(place)

    def _ids(self, post: Post) -> list[int]:
        """Its own, and those of its action's posts that were not seen to land here."""
        action = self._site.actions.get(post)
        others = (other for other in action.posts if other not in self._posts) if action else ()
        return [post.id, *(other.id for other in others)]

    def _code(self, slot: Slot, place: Place) -> str:
        value, post = slot.answers[place], place.visit.landing
        assert post
        if slot.control and self._echoes(slot, place):
            sent = f"typed({literal(slot.control[0])})"
            return sent if slot.is_text else f'{literal(slot.control[1])} in {sent}.split(",")'
        if slot.is_text:
            return expression(
                self._terms.wording(slot, value, place, self._terms.sent(self._scope))
            )
        action = self._site.actions.get(post)
        if value is True and action and slot.beside in action.blamed.get(post, ()):
            is_known = slot.beside in action.group.faults
            return f"{literal(slot.beside)} in faults" if is_known else "True"
        return constant(value)

    def put_back(self, slot: Slot) -> None:
        """Once its other values have been explained."""
        posts: dict[str, list[int]] = defaultdict(list)
        for place in slot.answers:
            assert place.visit.landing
            posts[self._code(slot, place)] += self._ids(place.visit.landing)
        if not posts:
            return
        usual = (
            slot.code
            if slot.pattern is not None
            else "False"
            if slot.role == "flag"
            else [*posts][0]
        )
        posts.pop(usual, None)
        tests = {code: f"landed in {sorted(set(ids))}" for code, ids in posts.items()}
        if usual == "False":
            cases = (test + f" and {code}" * (code != "True") for code, test in tests.items())
            code = " or ".join(cases) or usual
        else:
            code = "".join(f"{operand(c)} if {test} else " for c, test in tests.items()) + usual
        if tests or slot.pattern is None:
            slot.guess = slot.guess or slot.pattern
            slot.say(code)
