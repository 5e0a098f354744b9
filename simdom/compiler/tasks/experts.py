"""An expert's rules to one program, which gives the move of the first rule that can act."""

from simdom.compiler.assembly import Label
from simdom.compiler.language import expressions, phrases
from simdom.compiler.language.coder import Coder, Names
from simdom.compiler.language.conversions import to_text, truth
from simdom.compiler.language.type_rules import ANY, BOOL, TEXT, list_of, merged, optional
from simdom.compiler.pages.segments import Node
from simdom.compiler.pages.transitions import form_types, names_used
from simdom.compiler.tasks.checks import each_element, matching
from simdom.compiler.unit import Unit, Value
from simdom.engine.browser.elements import ElementKind
from simdom.engine.expressions.instructions import Op
from simdom.engine.state.values import EMPTY_TEXT, NONE
from simdom.engine.verbs import Verb
from simdom.pack import model
from simdom.pack.composition.scopes import full_name
from simdom.pack.problems import Mistake, suggest
from simdom.pack.trees.tree import Code

ANYWHERE = ("goto", "back", "ask", "propose", "use")  # the verbs that need no element
POINTING = {"click": Verb.CLICK, "dblclick": Verb.DBLCLICK, "hover": Verb.HOVER}
KINDS = {
    "fill": (ElementKind.LINE, ElementKind.TYPED, ElementKind.TEXTAREA),
    "select": (ElementKind.SELECT,),
    "check": (ElementKind.CHECKBOX, ElementKind.RADIO),
    "uncheck": (ElementKind.CHECKBOX,),
    "form": (ElementKind.FORM,),
}


def setting(c: Coder, code: Code) -> Value:
    """A value for a control: a bool, a list of texts, or text."""
    value = expressions.compile_value(c, code)
    if value.type.kind in ("list", "set"):
        return expressions.expand(c, "[str(item) for item in items]", items=value)
    with c.within(code):
        return truth(c, value) if value.type.kind == "bool" else to_text(c, value)


def give_if_any(c: Coder, move: Value) -> None:
    none = Label()
    c.emit(Op.JUMP_SAME, move.register, c.word(NONE).register, none)
    c.give(move)
    c.mark(none)


def fill_form(c: Coder, rule: model.Rule, form: Value, nodes: list[Node], again: Label) -> None:
    assert c.task
    known = {
        name
        for layout in c.task.pages.layouts
        for node in nodes
        if 0 <= node.number - layout.base < len(layout.nodes)
        for name in form_types(layout, node)
    }
    for name, code in rule.values.items():
        if c.unit.fields and name not in known:
            with c.within(code):
                raise Mistake(f"the form has no field {name!r}", suggest(name, known))
        give_if_any(
            c, c.op(Op.FORM_SETTING, ANY, form, c.pack([c.constant(name), setting(c, code)]))
        )
    if rule.submit:
        with c.within(rule.submit):
            pick = sorted(node.number for node in matching(c.task.pages, rule.submit.text))
        button = c.op(Op.MATCH, ANY, form, c.unit.heap.words(pick))
    else:
        button = c.op(Op.SUBMITTER, ANY, form)
    c.emit(Op.JUMP_SAME, button.register, c.word(NONE).register, again)
    c.emit(Op.JUMP_UNLESS, c.op(Op.USABLE, BOOL, button, True).register, c=again)
    c.give(c.pack([Verb.CLICK, button, EMPTY_TEXT]))


def on_element(c: Coder, rule: model.Rule) -> None:
    def act(place: Value, nodes: list[Node], again: Label) -> None:
        if rule.verb in KINDS and not any(node.kind in KINDS[rule.verb] for node in nodes):
            cause = f"{rule.subject.text!r} matches nothing that `{rule.verb}` can act on"
            raise Mistake(cause, f"it matches <{nodes[0].element.tag}>")
        if rule.where:
            expressions.compile_test(c, rule.where, again)
        points = rule.verb not in ("fill", "select", "press")
        c.emit(Op.JUMP_UNLESS, c.op(Op.USABLE, BOOL, place, points).register, c=again)
        if rule.verb in POINTING:
            c.give(c.pack([POINTING[rule.verb], place, EMPTY_TEXT]))
        elif rule.verb == "press":
            c.give(c.pack([Verb.PRESS, place, c.constant(rule.key)]))
        elif rule.verb == "form":
            fill_form(c, rule, place, nodes, again)
        else:
            wanted = setting(c, rule.value) if rule.value else c.constant(rule.verb == "check")
            give_if_any(c, c.op(Op.SETTING, ANY, place, wanted))
            c.jump(again)

    names = names_used(c.unit, [rule.where, rule.value, rule.values])
    each_element(c, rule.subject.text, names, act)


def shared_name(unit: Unit, rule: model.Rule) -> str:
    """What a `use` names, as `shop.sign_in` if it is a joined site's."""
    return ".".join((*unit.scopes.path_of(rule.subject.file), rule.subject.text))


def parameters(c: Coder, rule: model.Rule, takes: dict[str, Code]) -> Names:
    """Each has the value that `with` gives, or else that of the variable with its name."""
    for key in sorted(rule.values.keys() - takes.keys()):
        advice = suggest(key, takes, f"it takes ({', '.join(takes)})")
        raise Mistake(f"{rule.subject.text} does not take {key!r}", advice)
    names: Names = {}
    for key, code in takes.items():
        name = c.unit.scopes.look_up(key, code.file)
        with c.within(code):
            kind, default = c.unit.declaration(code)
            if default:
                raise Mistake(f"the parameter {key} has a default", "give its type alone")
        with c.within(rule.subject):
            if key in rule.values:
                names[name] = expressions.compile_value(c, rule.values[key], kind)
            elif not expressions.is_bound(c, name):
                advice = f"give it, as in `with: {{{key}: ...}}`"
                raise Mistake(f"{rule.subject.text} takes {key!r}, which is not given", advice)
            else:
                with c.having(steps=[]):  # only its type is checked here
                    given = expressions.name_value(c, name)
                if merged(given.type, kind) not in (kind, optional(kind)):
                    cause = f"{rule.subject.text} takes {key} as {kind}, not {given.type}"
                    raise Mistake(cause, "give another value in `with`")
                if name in c.names:  # a task's variable stays one, so that `seen` can read it
                    names[name] = given
    return names


def use(c: Coder, rule: model.Rule, using: tuple[str, ...]) -> None:
    name, known, scopes = shared_name(c.unit, rule), c.unit.pack.experts, c.unit.scopes
    if name not in known:
        raise Mistake(f"there are no shared rules named {name!r}", suggest(name, known))
    if name in using or len(c.steps) > 500_000:
        raise Mistake(f"{name} uses itself, or too many others", "write the rules out once")
    shared, takes = known[name], c.takes
    if shared.takes is None:
        site = tuple(name.split(".")[:-1])
        names = c.names | {
            full_name(scopes.owner(key, site) or (), key): expressions.compile_value(c, code)
            for key, code in rule.values.items()
        }
    else:
        names = parameters(c, rule, shared.takes)
        declared = {scopes.look_up(key, code.file) for key, code in shared.takes.items()}
        takes = declared if takes is None else declared.intersection(takes)
    with c.having(names=names, takes=takes):
        compile_rules(c, shared.rules, (*using, name))


def compile_rule(c: Coder, rule: model.Rule, following: Label, using: tuple[str, ...]) -> None:
    site = c.unit.scopes.sites.get(c.unit.scopes.path_of(rule.subject.file))
    if site and rule.verb not in ANYWHERE:  # its selector may match on another site as well
        c.emit(Op.JUMP_UNLESS, expressions.expand(c, f"host in {site.hosts}").register, c=following)
    if rule.when:
        with c.having(counts_sightings=True):
            expressions.compile_test(c, rule.when, following)
    if rule.verb == "use":
        use(c, rule, using)
    elif rule.verb == "goto":
        here, target = expressions.name_value(c, "_url"), phrases.compile_url(c, rule.subject)
        url = c.python("absolute", TEXT, here, target, c.constant(c.unit.pack.site.hosts[0]))
        c.emit(Op.JUMP_EQUAL, here.register, url.register, following)
        c.give(c.pack([Verb.GOTO, NONE, url]))
    elif rule.verb == "ask":
        c.emit(Op.JUMP_IF, expressions.expand(c, "asked()").register, c=following)
        c.give(c.pack([Verb.ASK_USER, NONE, phrases.compile_phrase(c, rule.subject)]))
    elif rule.verb == "propose":
        links = expressions.compile_value(c, rule.subject, list_of(TEXT))
        c.give(c.pack([Verb.PROPOSE, NONE, expressions.expand(c, "'\\x1f'.join(x)", x=links)]))
    elif rule.verb == "back":
        c.give(c.pack([Verb.GO_BACK, NONE, EMPTY_TEXT]))
    else:
        on_element(c, rule)


def compile_rules(c: Coder, rules: list[model.Rule], using: tuple[str, ...] = ()) -> None:
    for rule in rules:
        following = Label()
        c.emit(Op.RESUME_AT, c=following)
        with c.unit.reporting(rule.subject), c.within(rule.subject):
            compile_rule(c, rule, following, using)
        c.mark(following)
